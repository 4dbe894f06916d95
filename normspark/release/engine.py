"""DuckDB, set up to stay off the network and within bounded memory."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

Connection = duckdb.DuckDBPyConnection
BATCH_ROWS = 32_768  # of a result that is streamed


@contextmanager
def connect(threads: int | None = None, mebibytes: int = 1024) -> Iterator[Connection]:
    """An empty in-memory database. Sorts and joins that outgrow its memory go to the temporary folder.

    Its memory is `mebibytes`, and 256 more for each thread.
    """
    threads = threads or os.cpu_count() or 1
    with tempfile.TemporaryDirectory(prefix="normspark-") as spill:
        config: dict = {
            "threads": threads,
            "memory_limit": f"{mebibytes + 256 * threads}MiB",
            "temp_directory": spill,
            "autoinstall_known_extensions": False,
            "python_enable_replacements": False,
        }
        with duckdb.connect(config=config) as connection:
            connection.execute("SET enable_progress_bar = false")  # it would write among the results
            yield connection


def literal(text: str) -> str:
    """A string in SQL, for the places that take no parameters, such as views."""
    return "'" + text.replace("'", "''") + "'"
