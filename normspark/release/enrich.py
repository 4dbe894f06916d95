"""Make tables in a database equal to those of a release, by changing only the rows that differ.

The database keeps a digest for each unit of rows, such as a document's mentions. So the difference needs
neither the release that was loaded before, which may be pruned by now, nor a read of the loaded rows.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from normspark import tables
from normspark.errors import InputError
from normspark.progress import step
from normspark.release.database import Database, transaction
from normspark.release.engine import BATCH_ROWS, literal
from normspark.release.reader import Release


@dataclass(frozen=True)
class Layout:
    schema: pa.Schema
    key: tuple[str, ...]
    unit: str  # rows with one value here are compared as a whole
    indexes: tuple[str, ...]
    nullable_key: tuple[str, ...] = ()  # these rule out a primary key, so the key is a unique index

    def key_terms(self, row: str = "") -> list[str]:
        return [row + name for name in self.key] + [
            f"coalesce({row}{name}, '')" for name in self.nullable_key
        ]


# An index on `mentions` does the work of `concept_documents`.
LAYOUTS = {
    "documents": Layout(tables.DOCUMENTS, ("doc_id",), "doc_id", ("pmid",)),
    "mentions": Layout(
        tables.MENTIONS,
        ("doc_id", "start_offset", "end_offset", "model", "entity_type"),
        "doc_id",
        ("concept_id", "pmid"),
        ("concept_id", "fragments"),
    ),
    "concepts": Layout(tables.CONCEPTS, ("concept_id", "model"), "model", ("label",)),
    "ancestors": Layout(tables.ANCESTORS, ("ancestor_id", "concept_id", "model"), "model", ("concept_id",)),
    "cooccurrences": Layout(
        tables.COOCCURRENCES,
        ("doc_id", "sentence_start", "subject_id", "object_id"),
        "doc_id",
        ("subject_id", "object_id"),
    ),
    "cooccurrence_counts": Layout(
        tables.COOCCURRENCE_COUNTS, ("subject_id", "object_id"), "subject_id", ("object_id",)
    ),
}
_BOOKKEEPING = {
    "digests": "table_name TEXT, unit TEXT, row_count BIGINT, digest BIGINT, PRIMARY KEY (table_name, unit)",
    "loaded": "table_name TEXT PRIMARY KEY, release_id TEXT",
}
_SQL_TYPES = {
    pa.int32(): "INTEGER",
    pa.int64(): "BIGINT",
    pa.float64(): "DOUBLE PRECISION",
    pa.bool_(): "BOOLEAN",
}
_PREFIX = re.compile(r"([a-z][a-z0-9_]{0,23})?")  # leaves index names within PostgreSQL's 63 characters


def load_release(
    release: Release, address: str, prefix: str, names: Sequence[str] = ()
) -> dict[str, dict[str, int]]:
    """Load the named tables, or all. Returns the rows written, deleted and unchanged in each."""
    available = [name for name in LAYOUTS if name in release.tables]
    if unknown := set(names) - set(available):
        raise InputError(f"there is no table {min(unknown)!r} to load; choose from {', '.join(available)}")
    if not _PREFIX.fullmatch(prefix):
        raise InputError(
            f"--prefix {prefix!r}: use up to 24 lower-case letters, digits and _, a letter first"
        )
    chosen = [name for name in available if name in names or not names]
    with transaction(address) as database:
        made = {name for name in [*_BOOKKEEPING, *chosen] if database.has_ours(prefix + name)}
        for name in _BOOKKEEPING.keys() - made:
            database.create(prefix + name, _BOOKKEEPING[name])
        counts = {}
        for name in chosen:
            with step(f"Loading {prefix}{name}"):
                counts[name] = _Load(release, database, prefix, name).run(is_new=name not in made)
    return counts


@dataclass(frozen=True)
class _Load:
    """One table. On DuckDB's side, `held` and `wanted` are the digests of the database and of the release."""

    release: Release
    database: Database
    prefix: str
    name: str

    @property
    def table(self) -> str:
        return self.prefix + self.name

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.name]

    def run(self, is_new: bool) -> dict[str, int]:
        if is_new:
            self._create()
        self._compare()
        [totals] = self.release.rows("SELECT coalesce(sum(row_count), 0)::BIGINT AS rows FROM wanted")
        self.database.stage("normspark_changed", self._stream("FROM changed"))
        written, deleted = (self._fill(totals["rows"]), 0) if is_new else self._merge()
        self._record()
        self.database.run("DROP TABLE normspark_changed")
        return {"written": written, "deleted": deleted, "unchanged": totals["rows"] - written}

    def _create(self) -> None:
        columns = [f"{field.name} {self._sql_type(field.type)}" for field in self.layout.schema]
        if not self.layout.nullable_key:
            columns.append(f"PRIMARY KEY ({', '.join(self.layout.key)})")
        self.database.create(self.table, ", ".join(columns))

    def _compare(self) -> None:
        """List the units that differ, as `changed`."""
        db, unit = self.release.db, self.layout.unit
        ours = f"FROM {self.prefix}digests WHERE table_name = '{self.name}'"
        held = f"SELECT unit, digest {ours}"
        recorded = self.database.value(f"SELECT CAST(coalesce(sum(row_count), 0) AS BIGINT) {ours}")
        if recorded != self.database.value(f"SELECT count(*) FROM {self.table}"):
            # Someone else added or removed rows, so every unit is in doubt.
            self.database.run(f"DELETE {ours}")
            held = f"SELECT DISTINCT {unit} AS unit, -1 AS digest FROM {self.table}"
        with self.database.read(held) as rows:
            db.register("reading", rows)
            db.execute("CREATE OR REPLACE TABLE held AS SELECT unit::VARCHAR AS unit, digest FROM reading")
            db.unregister("reading")
        db.execute(f"""
            CREATE OR REPLACE TABLE wanted AS
            SELECT {unit} AS unit, count(*) AS row_count,
                (sum(hash(hash({", ".join(self.layout.schema.names)}))) % {2**63})::BIGINT AS digest
            FROM {self.name} GROUP BY ALL;
            CREATE OR REPLACE TABLE changed AS
            SELECT unit FROM held FULL JOIN wanted USING (unit)
            WHERE held.digest IS DISTINCT FROM wanted.digest
        """)

    def _fill(self, rows: int) -> int:
        """Load a new table. Indexes are quicker to build afterwards than to keep up."""
        self.database.append(self.table, self._rows(self.name))
        if self.layout.nullable_key:
            self._index_key(self.table)
        for column in self.layout.indexes:
            self.database.run(f"CREATE INDEX {self.table}_by_{column} ON {self.table} ({column})")
        self.database.analyse(self.table)
        return rows

    def _merge(self) -> tuple[int, int]:
        """A row whose key stays is updated in place, so that users' foreign keys to it hold."""
        if not self.release.rows("FROM changed LIMIT 1"):
            return 0, 0
        table, layout, staged = self.table, self.layout, "normspark_staged"
        self.database.stage(staged, self._rows(f"{self.name} WHERE {layout.unit} IN (FROM changed)"))
        self._index_key(staged)
        same_key = map(" = ".join, zip(layout.key_terms("s."), layout.key_terms(f"{table}."), strict=True))
        deleted = self.database.run(f"""
            DELETE FROM {table} WHERE {layout.unit} IN (SELECT unit FROM normspark_changed)
            AND NOT EXISTS (SELECT 1 FROM {staged} s WHERE {" AND ".join(same_key)})
        """)
        values = [name for name in self.layout.schema.names if name not in layout.key]
        old, new = (", ".join(f"{row}.{name}" for name in values) for row in (table, "excluded"))
        written = self.database.run(f"""
            INSERT INTO {table} ({", ".join(self.layout.schema.names)}) SELECT * FROM {staged} WHERE true
            ON CONFLICT ({", ".join(layout.key_terms())})
            DO UPDATE SET ({", ".join(values)}) = ({new}) WHERE ({old}) IS DISTINCT FROM ({new})
        """)
        self.database.run(f"DROP TABLE {staged}")
        return written, deleted

    def _record(self) -> None:
        digests, loaded = f"{self.prefix}digests", f"{self.prefix}loaded"
        changed = "unit IN (SELECT unit FROM normspark_changed)"
        self.database.run(f"DELETE FROM {digests} WHERE table_name = '{self.name}' AND {changed}")
        fresh = (
            f"SELECT '{self.name}' AS table_name, * FROM wanted SEMI JOIN changed USING (unit) ORDER BY unit"
        )
        self.database.append(digests, self._stream(fresh))
        self.database.run(f"""
            INSERT INTO {loaded} VALUES ('{self.name}', {literal(self.release.folder.name)})
            ON CONFLICT (table_name) DO UPDATE SET release_id = excluded.release_id
            WHERE {loaded}.release_id <> excluded.release_id
        """)

    def _index_key(self, table: str) -> None:
        self.database.run(
            f"CREATE UNIQUE INDEX {table}_key ON {table} ({', '.join(self.layout.key_terms())})"
        )

    def _sql_type(self, kind: pa.DataType) -> str:
        is_array = kind == tables.STRINGS and self.database.dialect.has_arrays
        return "TEXT[]" if is_array else _SQL_TYPES.get(kind, "TEXT")

    def _rows(self, source: str) -> pa.RecordBatchReader:
        """Rows as the database takes them: lists that it has no type for as JSON, and text with no NUL."""

        def value(field: pa.Field) -> str:
            if field.type == pa.string():
                return f"replace({field.name}, chr(0), '\ufffd')"
            return f"to_json({field.name})::VARCHAR" if self._sql_type(field.type) == "TEXT" else field.name

        return self._stream(
            f"SELECT {', '.join(f'{value(f)} AS {f.name}' for f in self.layout.schema)} FROM {source}"
        )

    def _stream(self, sql: str) -> pa.RecordBatchReader:
        return self.release.db.sql(sql).to_arrow_reader(BATCH_ROWS)
