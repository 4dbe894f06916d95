"""The inputs of the default models, as `sources.toml` lists them, and their terms of use."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

PUBMED_TERMS = (
    "PubMed: courtesy of the U.S. National Library of Medicine. Downloading accepts its terms: "
    "acknowledge NLM, imply no endorsement, and keep what you republish current or say that it is not. "
    "Some abstracts are under copyright. https://ftp.ncbi.nlm.nih.gov/pubmed/baseline/README.txt"
)


@dataclass(frozen=True)
class Source:
    """One download. With no `sha256` it is a gzip file that its publisher keeps changing."""

    path: str  # under the data folder; a folder, if the download is a zip file
    host: str  # the fetch setting `<host>_url` is the base of `address`
    address: str
    sha256: str = ""
    md5: bool = False  # whether the server publishes an .md5 file beside it
    yearly: bool = False  # whether `address` is a pattern, of which the server's last listed match is meant

    @property
    def is_zip(self) -> bool:
        return self.address.endswith(".zip")


@dataclass(frozen=True)
class Collection:
    name: str
    terms: str
    sources: list[Source]


def read_catalog() -> list[Collection]:
    tables = tomllib.loads(Path(__file__).with_name("sources.toml").read_text(encoding="utf-8"))
    return [
        Collection(name, table["terms"], [Source(**source) for source in table["files"]])
        for name, table in tables.items()
    ]
