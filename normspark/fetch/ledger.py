"""What `fetch` has checked and what it wrote in a folder, so that it never replaces a user's own file."""

import fcntl
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TextIO

from normspark.errors import InputError, NormsparkError

LEDGER = ".normspark-fetch.jsonl"


@dataclass(frozen=True)
class Entry:
    name: str  # relative to the folder
    ours: bool
    version: str  # what the source said of the file: a checksum, or a date and size
    size: int
    modified: int


class Ledger:
    """A log with one entry on each line. A file's last entry holds."""

    def __init__(self, folder: Path, log: TextIO) -> None:
        self._folder = folder
        self._log = log
        self._writing = threading.Lock()
        self._entries: dict[Path, Entry] = {}
        log.seek(0)
        for line in log:
            # A line that a crash cut short only means that its file is checked again.
            with suppress(ValueError, TypeError):
                entry = Entry(**json.loads(line))
                self._entries[folder / entry.name] = entry

    def version(self, file: Path) -> str | None:
        """The version that a file was checked as; None if it never was, or has changed since."""
        entry = self._entries.get(file)
        return (
            entry.version
            if entry and file.is_file() and _stamp(file) == (entry.size, entry.modified)
            else None
        )

    def is_ours(self, file: Path) -> bool:
        return file in self._entries and self._entries[file].ours

    def own_files(self) -> list[Path]:
        return [file for file, entry in self._entries.items() if entry.ours]

    def accept(self, file: Path, version: str) -> None:
        """Record that a file which was already there is right."""
        self._add(file, self.is_ours(file), version, file)

    def install(self, part: Path, target: Path, version: str) -> None:
        # The entry comes first, so that a crash never leaves our file looking like someone else's.
        self._add(target, True, version, part)
        part.replace(target)

    def write(self, content: bytes, target: Path, version: str) -> None:
        part = target.with_name(f".{target.name}.part")
        part.write_bytes(content)
        self.install(part, target, version)

    def _add(self, target: Path, ours: bool, version: str, content: Path) -> None:
        entry = Entry(target.relative_to(self._folder).as_posix(), ours, version, *_stamp(content))
        with self._writing:
            self._entries[target] = entry
            self._log.write("\n" + json.dumps(asdict(entry)))
            self._log.flush()


def _stamp(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_size, status.st_mtime_ns


def foreign_file(file: Path) -> InputError:
    return InputError(
        f"{file}: differs from its source, and fetch did not write it so; move it away and run again"
    )


@contextmanager
def open_ledger(folder: Path) -> Iterator[Ledger]:
    """Take a folder for one fetch at a time. The lock ends with the process."""
    if folder.is_file():
        raise InputError(f"{folder} is a file; choose a folder for the downloads")
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / LEDGER).open("a+", encoding="utf-8") as log:
        try:
            fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise NormsparkError(f"{folder}: another fetch is writing here; wait for it to end") from None
        yield Ledger(folder, log)
