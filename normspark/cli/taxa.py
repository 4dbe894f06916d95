from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def taxa(
    taxdump: Annotated[Path, typer.Option(help="NCBI's taxdump.tar.gz, or the folder that it unpacks to.")],
    out: Annotated[Path, typer.Option(help="The folder to write the model to.")],
    cell_lines: Annotated[
        Path | None, typer.Option(help="Cell lines and their species, for the gene model.")
    ] = None,
    examples: Annotated[list[Path] | None, typer.Option(help="An annotated corpus; repeatable.")] = None,
    holdout: Annotated[
        list[Path] | None, typer.Option(help="A corpus to keep out of training; repeatable.")
    ] = None,
    embeddings: Annotated[
        Path | None, typer.Option(help="Word vectors, to tell which species are common.")
    ] = None,
    min_score: Annotated[float, typer.Option(min=0, max=1, help="Write no mention that scores less.")] = 0.5,
) -> None:
    """Build a taxon model from NCBI Taxonomy."""
    from normspark.taxa.settings import TaxonSettings
    from normspark.training import train

    settings = TaxonSettings(
        taxdump=taxdump,
        cell_lines=cell_lines,
        examples=examples or [],
        holdout=holdout or [],
        min_score=min_score,
    )
    train(settings, out, embeddings)
