"""Telling local paths from the URIs that only Hadoop can open."""

import re
from pathlib import Path

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:(?=/)")


def is_local(uri: str) -> bool:
    """A path with no scheme is on the driver's disk, whatever Hadoop's default file system is."""
    return uri.startswith("file:") or not _SCHEME.match(uri)


def resolve(uri: str, folder: Path) -> str:
    """A relative path as seen from `folder`; anything else as it is."""
    return uri if _SCHEME.match(uri) else str(folder / Path(uri).expanduser())
