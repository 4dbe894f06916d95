"""`normspark fetch`: PubMed, and the vocabularies and corpora of the default models."""

from pathlib import Path
from typing import Annotated

import typer

fetch = typer.Typer(help="Download PubMed, vocabularies and training corpora.", no_args_is_help=True)
app = typer.Typer()
app.add_typer(fetch, name="fetch")

Folder = Annotated[Path, typer.Argument(help="The folder to download to.")]
Url = Annotated[str | None, typer.Option(help="Another server with the same layout.")]
Connections = Annotated[int | None, typer.Option(help="Files downloaded at once.")]
Retries = Annotated[int | None, typer.Option(help="Further attempts at each file.")]


@fetch.command()
def pubmed(
    folder: Folder,
    newest: Annotated[
        int | None, typer.Option(help="Only the last N baseline files, and no updates.")
    ] = None,
    pubmed_url: Url = None,
    connections: Connections = None,
    retries: Retries = None,
) -> None:
    """Mirror NLM's baseline and daily update files. Downloads only what is new."""
    from normspark.fetch.mirror import mirror_pubmed
    from normspark.fetch.settings import FetchSettings
    from normspark.progress import say_counts

    settings = FetchSettings.from_options(
        newest=newest, pubmed_url=pubmed_url, connections=connections, retries=retries
    )
    say_counts("PubMed files", mirror_pubmed(settings, folder))


@fetch.command()
def data(
    folder: Folder,
    only: Annotated[
        list[str] | None, typer.Option(help="A collection that `terms` lists; repeatable.")
    ] = None,
    update: Annotated[
        bool, typer.Option(help="Download MeSH, the taxdump and the gene files again.")
    ] = False,
    ncbi_url: Url = None,
    mesh_url: Url = None,
    github_url: Url = None,
    connections: Connections = None,
    retries: Retries = None,
) -> None:
    """Download the vocabularies and corpora that the default models are trained from."""
    from normspark.fetch.resources import download_resources, select_collections
    from normspark.fetch.settings import FetchSettings
    from normspark.progress import say_counts

    urls = {"ncbi_url": ncbi_url, "mesh_url": mesh_url, "github_url": github_url}
    settings = FetchSettings.from_options(update=update, connections=connections, retries=retries, **urls)
    say_counts("Data files", download_resources(settings, folder, select_collections(only or [])))


@fetch.command()
def terms() -> None:
    """Show the terms of use of each collection, and download nothing."""
    from normspark.fetch.catalog import PUBMED_TERMS, read_catalog

    print(f"pubmed\n  {PUBMED_TERMS}")
    for collection in read_catalog():
        print(f"{collection.name}\n  {collection.terms}")
