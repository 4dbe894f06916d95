"""The commands that lead to word vectors."""

import tempfile
from pathlib import Path
from typing import Annotated, Literal

import typer

from normspark.cli.pipeline import Master

app = typer.Typer()

_TERM = "a MeSH name, id or tree number, with all under it; repeatable."


@app.command()
def corpus(
    documents: Annotated[str, typer.Argument(help="What `ingest` wrote, or a store.")],
    out: Annotated[str, typer.Option(help="The corpus folder to write.")],
    mesh: Annotated[Path | None, typer.Option(help="NLM's MeSH descriptor file.")] = None,
    term: Annotated[list[str] | None, typer.Option(help=f"Take {_TERM}")] = None,
    exclude: Annotated[list[str] | None, typer.Option(help=f"Leave out {_TERM}")] = None,
    major_only: Annotated[bool, typer.Option("--major-only", help="Terms must be major topics.")] = False,
    from_year: Annotated[int | None, typer.Option(help="The first year to take.")] = None,
    to_year: Annotated[int | None, typer.Option(help="The last year to take.")] = None,
    extra: Annotated[list[Path] | None, typer.Option(help="More documents, all taken; repeatable.")] = None,
    holdout: Annotated[list[Path] | None, typer.Option(help="A corpus to leave out; repeatable.")] = None,
    keep_stop_words: Annotated[
        bool, typer.Option("--keep-stop-words", help="Keep grammatical words and punctuation.")
    ] = False,
    normalisation: Annotated[
        Literal["none", "lemma", "stem"], typer.Option(help="Lemmas or Snowball stems.")
    ] = "none",
    mask_numerals: Annotated[bool, typer.Option("--mask-numerals", help="One term for all numbers.")] = False,
    mask_species: Annotated[
        Path | None, typer.Option(help="A taxdump: one term for all its species.")
    ] = None,
    shards: Annotated[int | None, typer.Option(help="Files to write; by default, one a core.")] = None,
    master: Master = None,
) -> None:
    """Select documents by MeSH and year, and preprocess them for training word vectors."""
    from normspark.embeddings.settings import CorpusSettings, Preprocessing
    from normspark.errors import InputError
    from normspark.pipeline.corpus import build_corpus
    from normspark.pipeline.frames import DOCUMENTS
    from normspark.pipeline.ingest import documents_table
    from normspark.pipeline.session import spark_engine
    from normspark.progress import say_counts
    from normspark.selection import Selection

    settings = CorpusSettings(
        mesh=mesh,
        select=Selection(
            terms=term or [],
            exclude=exclude or [],
            major_only=major_only,
            from_year=from_year,
            to_year=to_year,
        ),
        extra=extra or [],
        holdout=holdout or [],
        preprocessing=Preprocessing(
            stop_words=not keep_stop_words,
            normalisation=normalisation,
            mask_numerals=mask_numerals,
            mask_species=mask_species,
        ),
        shards=shards,
    )
    with spark_engine(master) as engine:
        table = documents_table(engine.locate(documents))
        if not table:
            raise InputError(f"{documents}: holds no documents table; run `normspark ingest` first")
        rows = DOCUMENTS.read(engine.spark, [table])
        say_counts("Corpus", build_corpus(engine.spark, rows, settings, engine.locate(out)))


@app.command()
def embed(
    out: Annotated[Path, typer.Option(help="The folder to write the vectors to.")],
    corpus: Annotated[str | None, typer.Argument(help="What `corpus` wrote: a path or a Hadoop URI.")] = None,
    pretrained: Annotated[
        Path | None, typer.Option(help="Use word2vec vectors instead, or gensim's, which run code when read.")
    ] = None,
    vector_size: Annotated[int | None, typer.Option(help="Dimensions; 200 by default.")] = None,
    window: Annotated[int | None, typer.Option(help="Terms on each side; 2 by default.")] = None,
    min_count: Annotated[int | None, typer.Option(help="Drop rarer terms; by default, none.")] = None,
    epochs: Annotated[int | None, typer.Option(help="Passes over the corpus; 5 by default.")] = None,
    workers: Annotated[int | None, typer.Option(help="Threads; only 1 is repeatable.")] = None,
    seed: Annotated[int | None, typer.Option(help="The random seed.")] = None,
) -> None:
    """Train skip-gram word vectors, with the CONTES paper's settings."""
    from normspark.embeddings.settings import EmbeddingSettings
    from normspark.embeddings.train import train_embeddings
    from normspark.errors import InputError
    from normspark.pipeline.session import spark_engine
    from normspark.progress import say_counts

    if bool(corpus) == bool(pretrained):
        raise InputError("give either a corpus folder or --pretrained")
    settings = EmbeddingSettings.from_options(
        pretrained=pretrained,
        vector_size=vector_size,
        window=window,
        min_count=min_count,
        epochs=epochs,
        workers=workers,
        seed=seed,
    )
    with tempfile.TemporaryDirectory(prefix="normspark-") as scratch:
        with spark_engine() as engine:  # which starts only to copy a corpus that is not on this machine
            local = engine.locate(corpus).to_local(Path(scratch)) if corpus else None
        say_counts("Word vectors", train_embeddings(local, settings, out))
