"""A file or folder that the driver works on: the interface, and its form for this machine's disk."""

from __future__ import annotations

import glob
import json
import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

ROOT = re.compile(r"[^/]+:(//[^/]*)?")  # a scheme, and perhaps a host
WILDCARD = re.compile(r"[\\*?\[\]{}]")


@dataclass(frozen=True)
class Entry:
    location: Location
    is_folder: bool
    size: int
    modified: int  # milliseconds since 1970


@dataclass(frozen=True)
class Location(ABC):
    uri: str  # as Hadoop writes it: with a scheme, and with no percent escapes

    def __truediv__(self, name: str) -> Self:
        return type(self)(f"{self.uri.rstrip('/')}/{name}")

    def __str__(self) -> str:
        return self.uri.removeprefix("file:")

    @property
    def name(self) -> str:
        return self.uri.rpartition("/")[2]

    @property
    def parent(self) -> Self:
        folder = self.uri.rpartition("/")[0]
        return type(self)(folder + "/" if ROOT.fullmatch(folder) else folder)

    @property
    def literal(self) -> str:
        """The URI for Spark's readers, which would take a bracket in a name for a pattern."""
        return WILDCARD.sub(r"\\\g<0>", self.uri)

    def read_json(self) -> Any:
        return json.loads(self.read_bytes())

    def write_json(self, value: Any) -> None:
        self.write_bytes(json.dumps(value, indent=1).encode() + b"\n")

    def names(self) -> list[str]:
        return [entry.location.name for entry in self.entries()]

    def entries(self, hidden: bool = False) -> list[Entry]:
        """What this folder holds, by name; nothing if it is missing. A hidden name starts with a dot."""
        shown = (entry for entry in self._list() if hidden or not entry.location.name.startswith("."))
        return sorted(shown, key=lambda entry: entry.location.name)

    def files(self, hidden: bool = False) -> Iterator[Entry]:
        """Every file under this folder, at any depth."""
        for entry in self.entries(hidden):
            yield from entry.location.files(hidden) if entry.is_folder else [entry]

    @abstractmethod
    def status(self) -> Entry | None:
        """None when nothing is there."""

    def exists(self) -> bool:
        return self.status() is not None

    @abstractmethod
    def _list(self) -> list[Entry]: ...

    @abstractmethod
    def matches(self) -> list[Entry]:
        """What this location matches when read as a glob."""

    @abstractmethod
    def read_bytes(self) -> bytes: ...

    @abstractmethod
    def write_bytes(self, content: bytes) -> None:
        """Replace the file in one step, making its folder if need be."""

    @abstractmethod
    def make_folder(self) -> None: ...

    @abstractmethod
    def rename(self, target: Location) -> None:
        """Move to a name that is free, on the same file system."""

    @abstractmethod
    def delete(self) -> None:
        """Remove the file or the whole folder, if it is there."""

    @abstractmethod
    def copy_file(self, target: Location) -> None:
        """Copy a file that will never change to a free name on the same file system."""

    @abstractmethod
    def to_local(self, scratch: Path) -> Path:
        """This file or folder on the driver's disk: itself, or a copy made under `scratch`."""

    @abstractmethod
    def upload(self, source: Path) -> None:
        """Copy a local file or folder to this name, which is free."""


class LocalLocation(Location):
    """Needs no JVM, so that listing releases, or finding nothing new, takes no Spark start."""

    @classmethod
    def of(cls, path: str | Path) -> LocalLocation:
        plain = re.sub(r"^file:(//(?=/))?", "", str(path))
        return cls(f"file:{os.path.normpath(Path(plain).absolute())}")

    @property
    def path(self) -> Path:
        return Path(str(self))

    def status(self) -> Entry | None:
        try:
            stat = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return Entry(self, self.path.is_dir(), stat.st_size, stat.st_mtime_ns // 1_000_000)

    def _list(self) -> list[Entry]:
        paths = self.path.iterdir() if self.path.is_dir() else ()
        return [entry for path in paths if (entry := (self / path.name).status())]

    def matches(self) -> list[Entry]:
        paths = sorted(glob.glob(str(self), recursive=True))  # noqa: PTH207 - the pattern is absolute
        return [entry for path in paths if (entry := self.of(path).status())]

    def read_bytes(self) -> bytes:
        return self.path.read_bytes()

    def write_bytes(self, content: bytes) -> None:
        self.parent.make_folder()
        draft = self.path.with_name(f".{self.name}.draft")
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(self.path)

    def make_folder(self) -> None:
        self.path.mkdir(parents=True, exist_ok=True)

    def rename(self, target: Location) -> None:
        target.parent.make_folder()
        self.path.rename(str(target))

    def delete(self) -> None:
        if self.path.is_dir() and not self.path.is_symlink():
            shutil.rmtree(self.path)
        else:
            self.path.unlink(missing_ok=True)

    def copy_file(self, target: Location) -> None:
        target.parent.make_folder()
        try:
            os.link(self.path, str(target))
        except OSError:  # a file system without hard links, or another disk
            shutil.copyfile(self.path, str(target))

    def to_local(self, scratch: Path) -> Path:
        return self.path

    def upload(self, source: Path) -> None:
        self.parent.make_folder()
        (shutil.copytree if source.is_dir() else shutil.copyfile)(source, self.path)
