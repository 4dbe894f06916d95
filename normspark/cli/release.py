"""Commands that read a release. None of them needs Spark."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from normspark.errors import InputError

app = typer.Typer()

Store = Annotated[Path, typer.Option(help="A store, or a folder that `annotate --out` wrote.")]
ReleaseId = Annotated[str | None, typer.Option("--release", help="Read this release, not the current one.")]
MinScore = Annotated[float, typer.Option(min=0, max=1, help="Leave out mentions that score less.")]

TERMINAL_ROWS = 100
COLUMNS = """
    SELECT table_name AS "table", string_agg(column_name, ', ' ORDER BY ordinal_position) AS "columns"
    FROM information_schema.columns GROUP BY ALL ORDER BY ALL
"""


class ResultFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    PARQUET = "parquet"


class ExportFormat(StrEnum):
    PUBTATOR = "pubtator"
    BIOC = "bioc"
    STANDOFF = "standoff"


@app.command()
def query(
    store: Store,
    sql: Annotated[str | None, typer.Argument(help="DuckDB SQL, with the tables as views.")] = None,
    concept: Annotated[
        str | None, typer.Option(help="Find the sentences with this name or id, or anything under it.")
    ] = None,
    together_with: Annotated[
        str | None, typer.Option("--with", help="A second concept, in the same sentence.")
    ] = None,
    organism: Annotated[str | None, typer.Option(help="The organism of a gene, by name or id.")] = None,
    min_score: MinScore = 0.0,
    retracted: Annotated[bool, typer.Option("--retracted", help="Search retracted papers too.")] = False,
    kind: Annotated[
        ResultFormat | None, typer.Option("--format", help="By default the ending of --out, else a table.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="A new file, in place of standard output.")] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, help=f"At most this many rows; for a table, {TERMINAL_ROWS} by default."),
    ] = None,
    release_id: ReleaseId = None,
) -> None:
    """Run SQL on a release, or search it by concept. With neither, list the tables."""
    from normspark.release import terminal
    from normspark.release.output_file import output_file
    from normspark.release.reader import open_release
    from normspark.release.results import WRITERS
    from normspark.release.search import Search, find_evidence

    if sql and concept is not None:
        raise InputError("give SQL or --concept, not both")
    if concept is None and (together_with or organism or min_score or retracted):
        raise InputError(
            "--with, --organism, --min-score and --retracted narrow a search; give --concept too"
        )
    kind = _result_format(kind, out)
    shown = limit or TERMINAL_ROWS
    fetched = shown + 1 if kind == ResultFormat.TABLE else limit  # the extra row tells whether there are more
    with open_release(store, release_id) as release:
        if concept is None:
            result = release.db.sql(sql or COLUMNS)
        else:
            result = find_evidence(
                release, Search(concept, together_with, organism, min_score, retracted), fetched
            )
        if result is None:  # a statement with no rows, such as COPY
            return
        result = result.limit(fetched) if fetched else result
        if kind == ResultFormat.TABLE:
            terminal.print_result(result, shown, as_evidence=concept is not None)
        else:
            with output_file(out) as stream:
                WRITERS[kind](result, stream)


def _result_format(kind: ResultFormat | None, out: Path | None) -> ResultFormat:
    if out is None:
        if kind == ResultFormat.PARQUET:
            raise InputError("Parquet is written to a file; give --out")
        return kind or ResultFormat.TABLE
    name = kind or out.suffix.lower().removeprefix(".")
    if name not in set(ResultFormat) - {ResultFormat.TABLE}:
        raise InputError(
            f"{out}: a file is written as csv, json or parquet; use that ending, or give --format"
        )
    return ResultFormat(name)


@app.command()
def enrich(
    store: Store,
    database: Annotated[
        str,
        typer.Argument(
            envvar="NORMSPARK_DATABASE", help="postgresql://USER@HOST/DATABASE, or a SQLite file."
        ),
    ],
    prefix: Annotated[str, typer.Option(help="What the name of each table starts with.")] = "normspark_",
    table: Annotated[list[str] | None, typer.Option(help="Load only this table; repeatable.")] = None,
    release_id: ReleaseId = None,
) -> None:
    """Load a release into PostgreSQL or SQLite. A later run applies only the difference."""
    from normspark.progress import say_counts
    from normspark.release.enrich import load_release
    from normspark.release.reader import open_release

    with open_release(store, release_id) as release:
        for name, counts in load_release(release, database, prefix, table or ()).items():
            say_counts(prefix + name, counts)


@app.command()
def export(
    store: Store,
    kind: Annotated[ExportFormat, typer.Option("--format", help="BioC is XML; standoff is BioNLP's.")],
    out: Annotated[
        Path | None, typer.Option(help="A new file, in place of standard output; for standoff, a new folder.")
    ] = None,
    where: Annotated[
        str, typer.Option(help="A SQL condition on `documents`, such as 'year > 2020'.")
    ] = "true",
    min_score: MinScore = 0.0,
    release_id: ReleaseId = None,
) -> None:
    """Write documents and their mentions as PubTator, BioC or BioNLP standoff."""
    from normspark.progress import say_counts
    from normspark.release.export import export_release
    from normspark.release.reader import open_release

    with open_release(store, release_id) as release:
        say_counts("Exported", export_release(release, kind, out, where, min_score))


@app.command()
def report(
    store: Store,
    out: Annotated[Path, typer.Option(help="The page; an earlier report is replaced.")] = Path("report.html"),
    release_id: ReleaseId = None,
) -> None:
    """Write one self-contained HTML page about a release."""
    from normspark.progress import say
    from normspark.release.reader import open_release
    from normspark.release.report import write_report

    with open_release(store, release_id) as release:
        write_report(release, out)
    say(f"Wrote {out}")
