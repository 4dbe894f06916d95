"""The vocabularies and training corpora of the default models, laid out as the configurations expect."""

import fnmatch
import zipfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from normspark.errors import InputError
from normspark.fetch.catalog import Collection, Source, read_catalog
from normspark.fetch.client import Client, DownloadError, connect, join_url, shown
from normspark.fetch.ledger import Ledger, foreign_file, open_ledger
from normspark.fetch.settings import FetchSettings
from normspark.formats.checksums import hex_digest
from normspark.formats.files import is_whole_gzip
from normspark.progress import say

MAX_UNPACKED_BYTES = 1 << 30

_UNPACKED = ".unpacked"  # written last in the folder of a zip file


def download_resources(
    settings: FetchSettings, folder: Path, catalog: Sequence[Collection] | None = None
) -> dict[str, int]:
    """Download what `folder` lacks, and count the files by what was done."""
    counts = {"downloaded": 0, "up_to_date": 0}
    with open_ledger(folder) as ledger, connect(settings) as client:
        jobs = []
        for collection in read_catalog() if catalog is None else catalog:
            due = [s for s in collection.sources if _is_due(settings, ledger, folder / s.path, s)]
            counts["up_to_date"] += len(collection.sources) - len(due)
            jobs += [partial(_download, client, settings, ledger, folder / s.path, s) for s in due]
            if due:
                say(collection.terms)
        if jobs:
            counts |= client.run(f"Fetching {len(jobs)} vocabulary and corpus files", jobs)
    return counts


def select_collections(names: Sequence[str]) -> list[Collection]:
    """The named collections; all of them if none is named."""
    catalog = {collection.name: collection for collection in read_catalog()}
    if unknown := [name for name in names if name not in catalog]:
        raise InputError(f"there is no collection {unknown[0]!r}; choose from {', '.join(catalog)}")
    return [catalog[name] for name in dict.fromkeys(names) or catalog]


def _is_due(settings: FetchSettings, ledger: Ledger, target: Path, source: Source) -> bool:
    if source.is_zip:
        unpacked = [file for file in ledger.own_files() if file.parent == target]
        return ledger.version(target / _UNPACKED) != source.sha256 or not all(map(Path.exists, unpacked))
    if not target.exists():
        return True
    if ledger.version(target) == source.sha256:
        return settings.update and not source.sha256 and ledger.is_ours(target)
    if _is_intact(source, target):
        if source.sha256:
            ledger.accept(target, source.sha256)
        return False  # the user's own copy of a file that keeps changing is theirs to update
    _require_replaceable(ledger, target)
    return True


def _require_replaceable(ledger: Ledger, target: Path) -> None:
    """Only a file that we wrote, and that nobody has edited since, may be replaced."""
    if target.exists() and not (ledger.is_ours(target) and ledger.version(target) is not None):
        raise foreign_file(target)


def _is_intact(source: Source, file: Path) -> bool:
    if not source.sha256:
        return is_whole_gzip(file)
    with file.open("rb") as stream:
        return hex_digest(stream, "sha256") == source.sha256


def _download(client: Client, settings: FetchSettings, ledger: Ledger, target: Path, source: Source) -> str:
    url = _locate(client, getattr(settings, f"{source.host}_url"), source)
    part, _ = client.download(
        url,
        target,
        lambda file: bool(client.published_md5(url, file)) if source.md5 else _is_intact(source, file),
    )
    if source.is_zip:
        _unpack(url, part, ledger, target, source.sha256)
        part.unlink()
    else:
        ledger.install(part, target, source.sha256)
    return "downloaded"


def _locate(client: Client, base: str, source: Source) -> str:
    if not source.yearly:
        return join_url(base, quote(source.address))
    editions = fnmatch.filter(client.list_folder(join_url(base, "")), source.address)
    if not editions:
        raise DownloadError(f"{shown(base)}: lists no {source.address}; check {source.host}_url")
    return join_url(base, max(editions))


def _unpack(url: str, archive: Path, ledger: Ledger, folder: Path, version: str) -> None:
    """Write each member as a plain file under its last name alone, so that none can land outside `folder`."""
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(archive) as members:
        if sum(member.file_size for member in members.infolist()) > MAX_UNPACKED_BYTES:
            raise DownloadError(f"{shown(url)}: unpacks to more than {MAX_UNPACKED_BYTES >> 20:,} MiB")
        for member in members.infolist():
            name = PurePosixPath(member.filename).name
            if member.is_dir() or not name or name.startswith("."):
                continue
            content, target = members.read(member), folder / name
            if not (target.exists() and target.read_bytes() == content):
                _require_replaceable(ledger, target)
                ledger.write(content, target, version)
    ledger.write(b"", folder / _UNPACKED, version)
