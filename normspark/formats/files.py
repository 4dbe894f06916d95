"""Finding and opening local files, gzipped or not, so that a damaged one is reported by name."""

import glob
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from gzip import BadGzipFile
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from isal import igzip, isal_zlib

from normspark.errors import InputError

MAX_RECORD_BYTES = 64 << 20  # of an XML record, a line, or a file that must be read whole
HEAD_BYTES = 1 << 16  # what `peek` shows of a stream: enough to tell its format
_GZIP_MAGIC = b"\x1f\x8b"
_CORRUPT = BadGzipFile, cast(type[Exception], isal_zlib.error)


def find_files(paths: Iterable[Path], wanted: Callable[[str], bool]) -> list[Path]:
    """The files that paths and globs name, and the wanted ones at any depth of folders, each once."""
    files: list[Path] = []
    for path in paths:
        found = [path] if path.is_file() else _list_files(path, wanted)
        if not found:
            cause = "holds no input files" if path.is_dir() else "no such file or folder"
            raise InputError(f"{path}: {cause}; check the path")
        files += found
    return list(dict.fromkeys(files))


def _list_files(path: Path, wanted: Callable[[str], bool]) -> list[Path]:
    folder = next(folder for folder in (path, *path.parents) if folder.is_dir())  # whose name is no pattern
    pattern = str(glob.escape(str(folder)) / path.relative_to(folder))
    # Unlike Path.glob, this takes absolute patterns and leaves out hidden folders.
    matches = {match for depth in ("", "/**") for match in glob.glob(pattern + depth, recursive=True)}  # noqa: PTH207
    return [file for file in sorted(map(Path, matches)) if file.is_file() and wanted(file.name)]


@contextmanager
def unpacked(name: str, stream: BinaryIO) -> Iterator[io.BufferedReader]:
    """The content of a stream, inflated if it is gzip. Faults met while reading it become InputError."""
    content = _peekable(stream)
    try:
        if content.peek().startswith(_GZIP_MAGIC):
            content = _peekable(igzip.GzipFile(fileobj=content))
        yield content
    except EOFError:
        raise InputError(f"{name}: the gzip file is truncated; download or copy it again") from None
    except _CORRUPT as error:
        raise InputError(f"{name}: the gzip file is corrupt ({error}); download or copy it again") from None
    except UnicodeDecodeError as error:
        near = error.object[max(0, error.start - 20) : error.end + 20].decode(errors="replace")
        raise InputError(f"{name}, near {near!r}: not UTF-8 text; save the file as UTF-8") from None


def _peekable(stream: Any) -> io.BufferedReader:
    return io.BufferedReader(stream, HEAD_BYTES)


def as_text(stream: BinaryIO) -> TextIO:
    """UTF-8 with or without a byte-order mark; every line end reads as a line feed."""
    return io.TextIOWrapper(stream, encoding="utf-8-sig")


@contextmanager
def open_binary(path: Path) -> Iterator[io.BufferedReader]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; check the path") from None
    with file, unpacked(str(path), file) as content:
        yield content


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    with open_binary(path) as content:
        yield as_text(content)


def is_whole_gzip(path: Path) -> bool:
    """Whether a file inflates to its end, where gzip keeps a checksum of the content."""
    try:
        with igzip.open(path) as content:
            while content.read(1 << 20):
                pass
    except (EOFError, *_CORRUPT):
        return False
    return path.stat().st_size > 0


def read_lines(name: str, stream: BinaryIO) -> Iterator[str]:
    """The lines of a text, with their ends, in bounded memory."""
    text = as_text(stream)
    for number, line in enumerate(iter(lambda: text.readline(MAX_RECORD_BYTES), ""), 1):
        if len(line) == MAX_RECORD_BYTES:
            raise too_large(f"{name}, line {number}")
        yield line


def join_lines(name: str, lines: Iterable[str]) -> str:
    whole = io.StringIO()
    for line in lines:
        whole.write(line)
        if whole.tell() > MAX_RECORD_BYTES:
            raise too_large(name)
    return whole.getvalue()


def too_large(place: str) -> InputError:
    return InputError(
        f"{place}: one record is over the limit of {MAX_RECORD_BYTES >> 20} MiB; split or remove it"
    )
