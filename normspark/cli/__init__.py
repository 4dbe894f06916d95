"""The command line. Commands import their libraries when they run, so that `--help` is instant."""

import sys
from collections.abc import Sequence

import typer

from normspark.cli import (
    concepts,
    corpus,
    evaluate,
    fetch,
    genes,
    link,
    pipeline,
    release,
    store,
    sweep,
    taxa,
)
from normspark.errors import NormsparkError

train = typer.Typer(help="Train a model.", no_args_is_help=True)
for module in (concepts, genes, taxa):
    train.add_typer(module.app)

app = typer.Typer(
    help="Link genes, taxa and ontology concepts across PubMed.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (pipeline, fetch, corpus, link, evaluate, sweep, store, release):
    app.add_typer(module.app)
app.add_typer(train, name="train")


def main(args: Sequence[str] | None = None) -> None:
    """Run a command, and turn the errors that users can act on into one message and an exit code."""
    try:
        app(args, prog_name="normspark")
    except NormsparkError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(1)
