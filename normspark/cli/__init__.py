"""The command line. Commands import their libraries when they run, so that `--help` is instant."""

import sys
from collections.abc import Sequence
from typing import NoReturn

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
from normspark.errors import InputError, NormsparkError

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
        _fail(str(error), error.exit_code)
    except OSError as error:
        _fail(str(error), NormsparkError.exit_code)
    except ValueError as error:
        from pydantic import ValidationError

        if not isinstance(error, ValidationError):
            raise
        fault = error.errors()[0]  # options are validated as the settings that they become
        option = "".join(f"--{str(name).replace('_', '-')}: " for name in fault["loc"][:1])
        _fail(option + fault["msg"].removeprefix("Value error, "), InputError.exit_code)


def _fail(message: str, exit_code: int) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(exit_code)
