"""The commands that take documents through Spark."""

import json
import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from normspark.errors import InputError, NormsparkError

app = typer.Typer()

_INPUTS = "Files, folders or globs: PubMed XML, or your own documents. Paths or Hadoop URIs."
Master = Annotated[str | None, typer.Option(help="A Spark master; by default, embedded on all cores.")]
Models = Annotated[list[str] | None, typer.Option(help="A trained model's folder; repeatable.")]
AcceptLoss = Annotated[bool, typer.Option("--accept-loss", help="Publish even if many documents are lost.")]
Summary = Annotated[Path | None, typer.Option(help="Also write the JSON summary to this file.")]


@app.command()
def demo(
    out: Annotated[Path, typer.Option(help="The store to write.")] = Path("normspark-demo"),
    master: Master = None,
) -> None:
    """Run every stage on a small model-written sample."""
    from normspark.config import Config, read_settings
    from normspark.progress import say
    from normspark.release.terminal import print_sample
    from normspark.sample import SAMPLE

    say("The sample is model-written: its papers are fictional, and its models are of no use on real text.")
    _bring_up_to_date(read_settings(SAMPLE / "demo.toml", Config, {"OUT": str(out)}), master, train=True)
    print_sample(out)
    store = shlex.quote(str(out))
    print(f"The Parquet tables are in {out / 'current'}. Try:")
    print(f"  normspark query --store {store} --concept Bacteria --with cheese")
    print(f"  normspark report --store {store} --out report.html")


@app.command()
def run(
    config: Annotated[Path, typer.Argument(help="A TOML file.")],
    retrain: Annotated[bool, typer.Option("--retrain", help="Train even what is up to date.")] = False,
    train_only: Annotated[bool, typer.Option("--train-only", help="Stop before annotating.")] = False,
    accept_loss: AcceptLoss = False,
    summary: Summary = None,
    master: Master = None,
) -> None:
    """Run every stage that a configuration describes, skipping what is up to date."""
    from normspark.config import Config, read_settings

    with _summarised(summary) as facts:
        options = {"retrain": retrain, "publish": not train_only, "accept_loss": accept_loss}
        facts |= _bring_up_to_date(read_settings(config, Config), master, train=True, **options)


@app.command()
def refresh(
    config: Annotated[Path | None, typer.Argument(help="A TOML file; or give the next options.")] = None,
    pubmed: Annotated[str | None, typer.Option(help="The mirror of NLM's files.")] = None,
    model: Models = None,
    store: Annotated[str | None, typer.Option(help="The store to publish in.")] = None,
    partial: Annotated[bool, typer.Option("--partial", help="Accept gaps and mixed years.")] = False,
    accept_loss: AcceptLoss = False,
    summary: Summary = None,
    master: Master = None,
) -> None:
    """The daily job: fetch, apply the new files with the models as they stand, and publish a release.

    Exit codes: 0 published or nothing new, 1 failed, 2 bad input, 3 store in use, 4 loss to confirm.
    """
    from normspark.config import Config, read_settings

    with _summarised(summary) as facts:
        if config and not (pubmed or model or store):
            settings = read_settings(config, Config)
        elif pubmed and model and store and not config:
            trained = {f"model-{number}": uri for number, uri in enumerate(model)}
            settings = Config(pubmed=[pubmed], store=store, trained=trained)
        else:
            raise InputError("give either a configuration file, or all of --pubmed, --model and --store")
        settings = settings.model_copy(update={"partial": settings.partial or partial})
        facts |= _bring_up_to_date(settings, master, accept_loss=accept_loss)


@app.command()
def ingest(
    inputs: Annotated[list[str], typer.Argument(help=_INPUTS)],
    out: Annotated[str, typer.Option(help="Writes OUT/documents.")],
    master: Master = None,
) -> None:
    """Read documents into Parquet, applying versions and deletes."""
    from normspark.pipeline import ingest as stages
    from normspark.pipeline.session import spark_engine

    with spark_engine(master) as engine:
        stages.ingest(engine, [engine.locate(uri) for uri in inputs], engine.locate(out))


@app.command()
def annotate(
    inputs: Annotated[list[str] | None, typer.Argument(help=f"{_INPUTS} Or what `ingest` wrote.")] = None,
    model: Models = None,
    out: Annotated[str | None, typer.Option(help="Writes OUT/documents and OUT/mentions.")] = None,
    given_spans: Annotated[
        bool, typer.Option("--given-spans", help="Link the spans that the input marks, and find none.")
    ] = False,
    text: Annotated[list[str] | None, typer.Option(help="Show this text's mentions, with no Spark.")] = None,
    master: Master = None,
) -> None:
    """Find and link the mentions in documents."""
    if not model:
        raise InputError("no model was given; name at least one with --model")
    if text and not (inputs or out or given_spans):
        from normspark import load
        from normspark.release.terminal import print_annotated

        print_annotated(text, load(*model).annotate(text))
    elif inputs and out and not text:
        from normspark.pipeline import ingest as stages
        from normspark.pipeline.session import spark_engine

        with spark_engine(master) as engine:
            sources, models = ([engine.locate(uri) for uri in uris] for uris in (inputs, model))
            stages.annotate(engine, sources, models, engine.locate(out), given_spans)
    else:
        raise InputError("give either input files and --out, or --text alone")


def _bring_up_to_date(config: Any, master: str | None, **options: bool) -> dict[str, Any]:
    from normspark.pipeline.refresh import Options, bring_up_to_date
    from normspark.pipeline.session import spark_engine

    with spark_engine(master) as engine:
        return bring_up_to_date(engine, config, Options(**options))


@contextmanager
def _summarised(file: Path | None) -> Iterator[dict[str, Any]]:
    """Yield a summary to fill. It is printed as one line of JSON, however the block ends."""
    if file and file.exists() and not (file.is_file() and file.read_bytes()[:9] in (b"", b'{"status"')):
        raise InputError(f"{file}: exists, and is not an earlier summary; choose another file")
    facts: dict[str, Any] = {"status": "failed", "exit_code": 1}
    started = time.monotonic()
    try:
        yield facts
        facts["exit_code"] = 0
    except (NormsparkError, OSError) as error:
        facts |= {"exit_code": getattr(error, "exit_code", 1), "error": str(error)}
        raise
    finally:
        line = json.dumps(facts | {"seconds": round(time.monotonic() - started, 1)})
        print(line, flush=True)
        if file:
            from normspark.pipeline.location import LocalLocation

            LocalLocation.of(file).write_bytes(f"{line}\n".encode())
