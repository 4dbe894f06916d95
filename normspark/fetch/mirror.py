"""A local mirror of NLM's PubMed baseline and daily update files."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from normspark.fetch.catalog import PUBMED_TERMS
from normspark.fetch.client import Client, DownloadError, connect, join_url, shown
from normspark.fetch.ledger import Ledger, foreign_file, open_ledger
from normspark.fetch.settings import FetchSettings
from normspark.formats.checksums import parse_md5
from normspark.progress import say

_FILE = re.compile(r"pubmed(\d\d)n\d{4,}\.xml\.gz")


@dataclass(frozen=True)
class _Published:
    url: str
    path: str  # under the mirror
    year: str
    listed_as: str  # the date and size in NLM's index, which change when it reissues a file


def mirror_pubmed(settings: FetchSettings, folder: Path) -> dict[str, int]:
    """Bring `folder/baseline` and `folder/updatefiles` up to date, and count the files by what was done."""
    with open_ledger(folder) as ledger, connect(settings) as client:
        series = _current_series(client, settings)
        due = [file for file in series if not _is_mirrored(ledger, folder / file.path, file)]
        counts = {"downloaded": 0, "up_to_date": len(series) - len(due), "removed": 0}
        if due:
            say(PUBMED_TERMS)
            jobs = [partial(_mirror_file, client, ledger, folder / file.path, file) for file in due]
            for outcome, count in client.run(f"Fetching {len(due):,} PubMed files", jobs).items():
                counts[outcome] += count
        counts["removed"] = _remove_earlier_years(ledger, series[0].year)
    return counts


def _current_series(client: Client, settings: FetchSettings) -> list[_Published]:
    baseline = _list_published(client, settings, "baseline")
    if not baseline:
        url = shown(join_url(settings.pubmed_url, "baseline/"))
        raise DownloadError(f"{url}: lists no PubMed files; check pubmed_url, or wait for NLM's new baseline")
    # While NLM changes years, either folder may still list the old one.
    year = max(file.year for file in baseline)
    baseline = [file for file in baseline if file.year == year]
    if settings.newest:
        return baseline[-settings.newest :]
    return baseline + [file for file in _list_published(client, settings, "updatefiles") if file.year == year]


def _list_published(client: Client, settings: FetchSettings, section: str) -> list[_Published]:
    url = join_url(settings.pubmed_url, section, "")
    return [
        _Published(url + name, f"{section}/{name}", match[1], listed_as)
        for name, listed_as in sorted(client.list_folder(url).items())
        if (match := _FILE.fullmatch(name))
    ]


def _is_mirrored(ledger: Ledger, target: Path, file: _Published) -> bool:
    return all(ledger.version(path) == file.listed_as for path in (target, _checksum_file(target)))


def _mirror_file(client: Client, ledger: Ledger, target: Path, file: _Published) -> str:
    if target.exists():
        if checksum := client.published_md5(file.url, target):
            _keep_checksum(ledger, target, checksum, file.listed_as)
            ledger.accept(target, file.listed_as)
            return "up_to_date"
        if not ledger.is_ours(target):
            raise foreign_file(target)
    part, checksum = client.download(file.url, target, partial(client.published_md5, file.url))
    _keep_checksum(ledger, target, checksum, file.listed_as)
    ledger.install(part, target, file.listed_as)
    return "downloaded"


def _keep_checksum(ledger: Ledger, target: Path, checksum: bytes, version: str) -> None:
    sidecar = _checksum_file(target)
    if sidecar.exists() and parse_md5(sidecar.read_bytes()) == parse_md5(checksum):
        ledger.accept(sidecar, version)
    elif sidecar.exists() and not ledger.is_ours(sidecar):
        raise foreign_file(sidecar)
    else:
        ledger.write(checksum, sidecar, version)


def _checksum_file(target: Path) -> Path:
    return target.with_name(f"{target.name}.md5")


def _remove_earlier_years(ledger: Ledger, year: str) -> int:
    """A new baseline replaces everything before it. Called only once the new one is whole."""
    old = [file for file in ledger.own_files() if (match := _FILE.match(file.name)) and match[1] < year]
    old = [file for file in old if file.exists()]
    for file in old:
        file.unlink()
    return sum(file.suffix == ".gz" for file in old)
