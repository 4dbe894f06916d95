"""What a release says about itself."""

from __future__ import annotations

from collections import Counter
from typing import Any

from pydantic import BaseModel, ValidationError

from normspark.errors import InputError
from normspark.pipeline.location import Location
from normspark.selection import Scope

FORMAT_VERSION = 1
MANIFEST = "manifest.json"


class Source(BaseModel, frozen=True):
    """An input file."""

    name: str
    size: int
    signature: str


class ModelUse(BaseModel, frozen=True):
    """A model, and the documents that it reads."""

    fingerprint: str
    kind: str
    entity_types: tuple[str, ...]
    scope: Scope = Scope()
    unindexed: bool = True


class Counts(BaseModel, frozen=True):
    """What became of every record read. `deletions` are the delete instructions, which are not records."""

    records: int = 0
    kept: int = 0
    superseded: int = 0
    deleted: int = 0
    rejected: dict[str, int] = {}
    deletions: int = 0

    @property
    def add_up(self) -> bool:
        return self.records == self.kept + self.superseded + self.deleted + sum(self.rejected.values())

    def __add__(self, other: Counts) -> Counts:
        sums = {name: value + getattr(other, name) for name, value in self if name != "rejected"}
        return Counts(**sums, rejected=Counter(self.rejected) + Counter(other.rejected))

    def flat(self) -> dict[str, int]:
        reasons = {f"rejected as {reason}": count for reason, count in self.rejected.items()}
        return self.model_dump(exclude={"rejected", "deletions"}) | (reasons or {"rejected": 0})


class Manifest(BaseModel, frozen=True):
    format_version: int = FORMAT_VERSION
    id: str
    created: str
    previous: str | None
    partial: bool
    algorithm_version: int
    counts: Counts
    changes: dict[str, int]  # documents since the previous release, by cause
    rows: dict[str, int]  # by table
    settings: dict[str, Any]
    models: list[ModelUse]
    inputs: list[Source]


def read_versioned(file: Location) -> dict[str, Any]:
    """A JSON file of the store, unless a later normspark wrote it."""
    try:
        content = file.read_json()
        version = int(content["format_version"])
    except (ValueError, TypeError, KeyError):
        raise InputError(f"{file}: the file is damaged; restore it from a backup") from None
    if version > FORMAT_VERSION:
        raise InputError(
            f"{file}: store format {version} is newer than format {FORMAT_VERSION}, "
            "which this normspark reads; upgrade normspark"
        )
    return content


def read_manifest(release: Location) -> Manifest:
    try:
        return Manifest.model_validate(read_versioned(release / MANIFEST))
    except ValidationError:
        raise InputError(f"{release / MANIFEST}: the file is damaged; restore it from a backup") from None
