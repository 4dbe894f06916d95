"""Short hashes that tell whether a stage's settings and input files have changed."""

import hashlib
import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from normspark.formats.files import find_files


def digest(value: object) -> str:
    """Of JSON values, sets and settings. A path stands for the content of its files, wherever they are."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=_plain).encode()).hexdigest()[:16]


def _plain(value: object) -> Any:
    match value:
        case BaseModel():
            return dict(value)
        case Path():
            return [_file_digest(file) for file in find_files([value], lambda name: True)]
        case frozenset():
            return sorted(value)
    return vars(value)


def _file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
