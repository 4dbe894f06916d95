"""Where a command's result goes: standard output, or a file that appears whole or not at all."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from normspark.errors import InputError

_HEAD_BYTES = 1024


@contextmanager
def output_file(path: Path | None, signature: bytes | None = None) -> Iterator[BinaryIO]:
    """An existing file is replaced only if it opens with the `signature` that shows it to be ours."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if path.exists() and not (signature and path.is_file() and _opens_with(path, signature)):
        raise InputError(f"{path} exists; remove it or choose another --out")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".normspark-", dir=path.parent) as aside:
        draft = Path(aside) / path.name
        with draft.open("wb") as stream:
            yield stream
        draft.replace(path)


def _opens_with(path: Path, signature: bytes) -> bool:
    with path.open("rb") as stream:
        return signature in stream.read(_HEAD_BYTES)
