"""A release, or the folder that `annotate` or `ingest` wrote, as DuckDB views."""

import glob
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from normspark import tables
from normspark.errors import InputError
from normspark.release import derivations
from normspark.release.engine import Connection, connect, literal

# What the mentions alone can say, for a folder with no derived tables.
_STAND_INS = {
    "concepts": """
        SELECT DISTINCT concept_id, label, entity_type, taxon_id, model, NULL::VARCHAR AS vocabulary
        FROM mentions WHERE concept_id IS NOT NULL
    """,
    "concept_documents": derivations.CONCEPT_DOCUMENTS,
}
_UNDER = """
    CREATE MACRO under(id) AS TABLE
    SELECT DISTINCT concept_id FROM ancestors WHERE ancestor_id = id
    UNION ALL
    SELECT error('no concept has the id ' || id) WHERE NOT EXISTS (FROM ancestors WHERE ancestor_id = id)
"""
_WITH_SENTENCES = {"mentions": "mention_sentences", "cooccurrences": "cooccurrence_sentences"}


@dataclass(frozen=True)
class Release:
    folder: Path
    tables: tuple[str, ...]  # those that it has files for
    db: Connection

    @property
    def manifest(self) -> dict[str, Any]:
        """Empty for a folder outside a store."""
        return _read_manifest(self.folder)

    @property
    def previous_manifest(self) -> dict[str, Any]:
        """Empty if there was no release before, or it has been pruned."""
        previous = self.manifest.get("previous")
        return _read_manifest(self.folder.parent / previous) if previous else {}

    def require_mentions(self) -> None:
        if "mentions" not in self.tables:
            raise InputError(f"{self.folder} has documents but no mentions; run `normspark annotate` on them")

    def rows(self, sql: str, *parameters: object) -> list[dict[str, Any]]:
        """The whole result of a small query."""
        return self.db.sql(sql, params=parameters).to_arrow_table().to_pylist()


@contextmanager
def open_release(store: Path, release_id: str | None = None) -> Iterator[Release]:
    """The release in force, unless another is named. A refresh meanwhile does not change which is read."""
    folder = _find_folder(store, release_id)
    present = tuple(name for name in tables.RELEASE_TABLES if (folder / name).is_dir())
    if "documents" not in present:
        raise InputError(f"{store} holds no release; give a local store, or the folder of `annotate --out`")
    with connect() as db:
        try:
            _create_views(db, folder, present)
            yield Release(folder, present, db)
        except duckdb.Error as error:
            raise InputError(str(error)) from None


def _read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / "manifest.json"
    try:
        return json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError:
        raise InputError(f"{path} is damaged; restore it from a backup") from None


def _find_folder(store: Path, release_id: str | None) -> Path:
    pointer = store / "CURRENT"
    if release_id is None and not pointer.is_file():
        return store.resolve()
    release_id = release_id or pointer.read_text(encoding="utf-8").strip()
    known = sorted(path.parent.name for path in store.glob("releases/*/manifest.json"))
    if release_id not in known:
        raise InputError(f"{store} has no release {release_id!r}; it has {', '.join(known) or 'none'}")
    return (store / "releases" / release_id).resolve()


def _create_views(db: Connection, folder: Path, present: tuple[str, ...]) -> None:
    db.execute("SET parquet_metadata_cache = true")
    db.execute("SET dynamic_or_filter_threshold = 1000")  # a join to so few keys skips row groups by each key
    for name in present:
        db.execute(f"CREATE VIEW {name} AS FROM read_parquet({_files(folder / name)})")
    # Left to its estimates, DuckDB would hash every abstract to join it to a few mentions.
    endless = f"read_parquet({_files(folder / 'documents')}, explicit_cardinality = {10**12})"
    db.execute(f"CREATE MACRO documents_to_probe() AS TABLE FROM {endless}")
    for name, sql in _STAND_INS.items():
        if "mentions" in present and name not in present:
            db.execute(f"CREATE VIEW {name} AS {sql}")
    for name, view in _WITH_SENTENCES.items():
        if name in present:
            db.execute(f"CREATE VIEW {view} AS {with_sentences(name)}")
    if "ancestors" in present:
        db.execute(_UNDER)


def _files(table: Path) -> str:
    return literal(f"{glob.escape(str(table))}/**/*.parquet") + ", hive_partitioning = false"


def with_sentences(rows: str) -> str:
    """The rows of a table, each with the text of its sentence and the facts about its paper."""
    return f"""
        SELECT r.*, d.year, d.retracted,
            substring(d.text, r.sentence_start + 1, r.sentence_end - r.sentence_start) AS sentence
        FROM {rows} r JOIN documents_to_probe() d ON r.doc_id = d.doc_id
    """
