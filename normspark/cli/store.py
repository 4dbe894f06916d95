"""The commands that look after a store's releases."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from normspark.cli.pipeline import Master
from normspark.errors import InputError

if TYPE_CHECKING:
    from normspark.pipeline.session import Engine
    from normspark.pipeline.store import Store

releases = typer.Typer(help="List, compare and roll back the releases of a store.", no_args_is_help=True)
app = typer.Typer()
app.add_typer(releases, name="releases")

StoreUri = Annotated[str, typer.Option(help="The store: a path or a Hadoop URI.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@releases.command("list")
def list_releases(store: StoreUri, as_json: AsJson = False) -> None:
    """Every release, oldest first, with its size and what changed."""
    with _opened(store, None) as (_, opened):
        current = opened.current_id()
        rows = {
            release.id: {"current": release.id == current, "files": len(release.inputs)}
            | {table: release.rows[table] for table in ("documents", "mentions")}
            | release.changes
            for release in map(opened.manifest, opened.ids())
        }
    _print("release", rows, as_json)


@releases.command()
def diff(
    store: StoreUri,
    old: Annotated[str | None, typer.Argument(help="By default, the release before NEW.")] = None,
    new: Annotated[str | None, typer.Argument(help="By default, the current release.")] = None,
    as_json: AsJson = False,
    master: Master = None,
) -> None:
    """The documents and mentions that differ between two releases, by cause."""
    from normspark.pipeline.difference import difference
    from normspark.pipeline.session import tracked

    with _opened(store, master) as (engine, opened):
        later = opened.manifest(new or opened.current_id() or "")
        earlier = opened.manifest(old or _before(opened, later.id))
        with tracked(engine.spark, f"Comparing {earlier.id} with {later.id}"):
            rows = difference(engine.spark, opened, earlier, later)
    _print("cause", rows, as_json)


@releases.command()
def rollback(
    store: StoreUri,
    release: Annotated[str | None, typer.Argument(help="By default, the one before the current.")] = None,
) -> None:
    """Put another release in force. Nothing is deleted, and the next refresh starts from it."""
    with _opened(store, None) as (_, opened), opened.writing():
        target = opened.manifest(release or _before(opened, opened.current_id() or ""))
        opened.switch(target.id)
    print(f"Release {target.id} is in force")


@contextmanager
def _opened(uri: str, master: str | None) -> Iterator[tuple["Engine", "Store"]]:
    from normspark.pipeline.session import spark_engine
    from normspark.pipeline.store import Store

    with spark_engine(master) as engine:
        store = Store(engine.locate(uri))
        store.require()
        yield engine, store


def _before(store: "Store", release_id: str) -> str:
    if not (previous := store.manifest(release_id).previous):
        raise InputError(f"{store.root}: {release_id} is the first release, so there is none before it")
    return previous


def _print(key: str, rows: Mapping[str, Mapping[str, int]], as_json: bool) -> None:
    from normspark.release.terminal import print_table

    if as_json:
        print(json.dumps(rows, indent=1))
    else:
        columns = next(iter(rows.values()), {})
        print_table([key, *columns], [[name, *row.values()] for name, row in rows.items()])
