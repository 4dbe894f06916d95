from pathlib import Path
from typing import Annotated, Literal

import typer

app = typer.Typer()


@app.command()
def concepts(
    ontology: Annotated[Path, typer.Option(help="An OBO or OWL (RDF/XML) file, gzipped or not.")],
    out: Annotated[Path, typer.Option(help="The folder to write the model to.")],
    entity_type: Annotated[
        str | None, typer.Option("--type", help="The entity_type to write, such as habitat.")
    ] = None,
    root: Annotated[
        list[str] | None, typer.Option(help="Keep only this concept and those under it; repeatable.")
    ] = None,
    examples: Annotated[
        list[Path] | None,
        typer.Option(help="Standoff, PubTator, BioC, or a table of names and ids; repeatable."),
    ] = None,
    holdout: Annotated[
        list[Path] | None, typer.Option(help="A corpus to keep out of training; repeatable.")
    ] = None,
    embeddings: Annotated[Path | None, typer.Option(help="Word vectors, from `normspark embed`.")] = None,
    method: Annotated[
        Literal["default", "exact", "tomap", "contes", "honor"],
        typer.Option(help="The default linker, or one of the paper's."),
    ] = "default",
    train_on: Annotated[
        Literal["examples", "labels", "both"], typer.Option(help="What the linker learns from.")
    ] = "both",
    block: Annotated[Path | None, typer.Option(help="Names never to report, one a line.")] = None,
    allow: Annotated[Path | None, typer.Option(help="Names always to report, one a line.")] = None,
    topic: Annotated[
        Path | None, typer.Option(help="Words, one a line, that put a document on the topic.")
    ] = None,
    off_topic: Annotated[
        Literal["names", "nothing"], typer.Option(help="What is found in other documents.")
    ] = "names",
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="The least chance of being a mention that is reported.")
    ] = None,
    ignore_version: Annotated[
        bool,
        typer.Option(
            "--ignore-version", help="Accept examples that seem to fit another version of the ontology."
        ),
    ] = False,
) -> None:
    """Learn to find and link the concepts of an ontology."""
    from normspark.concepts.settings import ConceptSettings
    from normspark.training import train

    settings = ConceptSettings.from_options(
        ontology=ontology,
        type=entity_type or None,
        roots=root,
        examples=examples,
        holdout=holdout,
        method=method,
        train_on=train_on,
        block=block,
        allow=allow,
        topic=topic,
        off_topic=off_topic,
        threshold=threshold,
        ignore_version=ignore_version,
    )
    train(settings, out, embeddings)
