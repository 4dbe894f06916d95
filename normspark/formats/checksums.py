"""The `.md5` files that NLM and NCBI publish beside their downloads."""

import hashlib
import io
import re
from typing import BinaryIO, cast

from normspark.errors import InputError

_MD5 = re.compile(rb"\b[0-9a-fA-F]{32}\b")


def parse_md5(content: bytes) -> str | None:
    """The digest in `MD5(name)= digest`, or in md5sum's `digest  name`."""
    found = _MD5.search(content.rpartition(b")=")[2])
    return found[0].decode().lower() if found else None


def hex_digest(stream: BinaryIO, algorithm: str) -> str:
    # MD5 only guards against damage here, and hosts in FIPS mode allow it for that.
    start = hashlib.new(algorithm, usedforsecurity=False)
    return hashlib.file_digest(cast(io.BufferedReader, stream), lambda: start).hexdigest()


def verify_md5(name: str, stream: BinaryIO, sidecar: bytes) -> None:
    """Check a whole stream against its `.md5` file, and rewind it."""
    expected = parse_md5(sidecar)
    if expected is None:
        raise InputError(f"{name}.md5: holds no MD5 checksum; download it again or remove it")
    if hex_digest(stream, "md5") != expected:
        raise InputError(
            f"{name}: does not match its .md5 file, so it is truncated or corrupt; download it again"
        )
    stream.seek(0)
