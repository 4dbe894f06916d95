import sys
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def link(
    model: Annotated[list[Path], typer.Option(help="A trained model; repeatable.")],
    file: Annotated[Path | None, typer.Argument(help="One name a line; by default, standard input.")] = None,
) -> None:
    """Link names, and print the best concept for each as TSV. Needs no Spark."""
    from normspark.annotator import Annotator
    from normspark.errors import InputError
    from normspark.formats.files import read_lines
    from normspark.formats.spreadsheet import write_tsv
    from normspark.formats.tabular import names_of, read_names

    annotator = Annotator.load(*model)
    piped = file is None or file == Path("-")
    names = (
        read_names(file) if file and not piped else names_of(read_lines("standard input", sys.stdin.buffer))
    )
    if not names:
        raise InputError(f"{'standard input' if piped else file}: holds no names; give one on each line")
    links = annotator.link(names)
    write_tsv(links.column_names, zip(*links.to_pydict().values(), strict=True), sys.stdout)
