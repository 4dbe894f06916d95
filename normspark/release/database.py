"""PostgreSQL and SQLite behind one small interface, inside one transaction."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import adbc_driver_postgresql.dbapi
import adbc_driver_sqlite.dbapi
import pyarrow as pa
from adbc_driver_manager.dbapi import Connection, Error

from normspark.errors import InputError, NormsparkError
from normspark.release.engine import literal

_MARK = "Loaded by normspark enrich"
_POSTGRES_URL = re.compile(
    r"postgres(?:ql)?://(?:[^:@/?]*(?::([^@/]*))?@)?[^@?]*(\?(?:\w+=[^@&=]*(?:&|$))*)?"
)
_BAD_ESCAPE = re.compile(r"%(?![0-9A-Fa-f]{2})|%00|\s")
_NOT_A_FILE = re.compile(r"://|:.*@|(^|\s)(host|dbname|user|password)\s*=")


@dataclass(frozen=True)
class Dialect:
    set_up: tuple[str, ...]
    find_mark: str  # one row if anything has the name `{name}`: 1 if it carries our mark, else 0
    create: tuple[str, ...]
    analyse: tuple[str, ...]
    has_arrays: bool


# The mark is on the table itself, so a table that someone made later under the same name lacks it.
POSTGRES = Dialect(
    set_up=("SELECT pg_advisory_xact_lock(hashtext('normspark'))",),  # a second load waits its turn
    find_mark=f"""
        SELECT (obj_description(oid, 'pg_class') IS NOT DISTINCT FROM '{_MARK}')::int
        FROM pg_class WHERE oid = to_regclass({{name}})
    """,
    create=("CREATE TABLE {table} ({columns})", f"COMMENT ON TABLE {{table}} IS '{_MARK}'"),
    analyse=("ANALYZE {table}",),
    has_arrays=True,
)
SQLITE = Dialect(
    set_up=("PRAGMA busy_timeout = 60000", "PRAGMA cache_size = -262144"),
    find_mark=f"SELECT instr(sql, '/* {_MARK} */') > 0 FROM sqlite_master WHERE lower(name) = {{name}}",
    create=(f"CREATE TABLE {{table}} (/* {_MARK} */ {{columns}})",),
    analyse=(),
    has_arrays=False,
)


@dataclass(frozen=True)
class Database:
    dialect: Dialect
    connection: Connection

    def run(self, sql: str) -> int:
        """Run a statement, and return how many rows it changed."""
        with self.connection.cursor() as cursor:
            cursor.adbc_statement.set_sql_query(sql)
            return cursor.adbc_statement.execute_update()

    @contextmanager
    def read(self, sql: str) -> Iterator[pa.RecordBatchReader]:
        with self.connection.cursor() as cursor:
            cursor.execute(sql)
            yield cursor.fetch_record_batch()

    def value(self, sql: str) -> Any:
        """The first value of a small query; None if it has no rows."""
        with self.read(sql) as rows:
            return next(iter(rows.read_all()[0].to_pylist()), None)

    def append(self, table: str, rows: pa.RecordBatchReader) -> None:
        with self.connection.cursor() as cursor:
            cursor.adbc_ingest(table, rows, mode="append")

    def stage(self, table: str, rows: pa.RecordBatchReader) -> None:
        """Put rows in a new temporary table."""
        with self.connection.cursor() as cursor:
            cursor.adbc_ingest(table, rows, temporary=True)
        self.analyse(table)

    def analyse(self, table: str) -> None:
        for statement in self.dialect.analyse:
            self.run(statement.format(table=table))

    def has_ours(self, table: str) -> bool:
        """Whether we have made this table. Something else under its name is an error."""
        marked = self.value(self.dialect.find_mark.format(name=literal(table)))
        if marked == 0:
            raise InputError(
                f"the database has a {table} that normspark did not make; choose another --prefix"
            )
        return marked is not None

    def create(self, table: str, columns: str) -> None:
        for statement in self.dialect.create:
            self.run(statement.format(table=table, columns=columns))


@contextmanager
def transaction(address: str) -> Iterator[Database]:
    """Commits if the block ends well. No message from here holds the address of a server, or its password."""
    is_postgres = address.startswith(("postgresql://", "postgres://"))
    secrets = _passwords(address) if is_postgres else []
    dialect, name = (POSTGRES, "PostgreSQL") if is_postgres else (SQLITE, str(_sqlite_file(address)))
    try:
        driver: Any = adbc_driver_postgresql.dbapi if is_postgres else adbc_driver_sqlite.dbapi
        with driver.connect(address if is_postgres else name) as connection:
            database = Database(dialect, connection)
            for statement in dialect.set_up:
                database.run(statement)
            yield database
            connection.commit()
    except Error as error:
        message = " ".join(str(error).split())
        for secret in secrets:
            message = message.replace(secret, "***")
        raise NormsparkError(f"{name}: {message} (nothing was changed)") from None


def _passwords(url: str) -> list[str]:
    """libpq quotes the pieces of a URL that it cannot parse, so such a URL must not reach it."""
    parsed = _POSTGRES_URL.fullmatch(url)
    if not parsed or _BAD_ESCAPE.search(url):
        raise InputError(
            "the database URL is malformed; write postgresql://USER@HOST/DATABASE and put the password in "
            "PGPASSWORD, or percent-encode its @ / ? & = % and spaces"
        )
    found = [parsed[1], *re.findall(r"password=([^&]*)", parsed[2] or "")]
    return [form for password in found if password for form in (password, unquote(password))]


def _sqlite_file(address: str) -> Path:
    path = address.removeprefix("sqlite:///")
    if _NOT_A_FILE.search(path):
        raise InputError(
            "give the database as postgresql://USER@HOST/DATABASE, or as the path of a SQLite file"
        )
    return Path(path).absolute()
