"""Models on disk: a folder of NumPy arrays, and `model.json`, which says how they fit together.

A model is a dataclass of arrays, Arrow strings, JSON values and other such dataclasses. Which classes may be
built comes from the type annotations, never from the file, so loading runs no code of the model's choosing.
"""

import dataclasses
import hashlib
import json
import types
import typing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from isal import isal_zlib

from normspark import folders
from normspark.errors import InputError

FORMAT_VERSION = 1
MANIFEST = "model.json"

T = TypeVar("T")


@dataclass(frozen=True)
class Description:
    kind: str  # the name of the model's class
    fingerprint: str
    entity_types: tuple[str, ...]


def save(model: Any, folder: Path) -> str:
    """Write a model, replacing an earlier one in the same folder, and return its fingerprint."""
    arrays: dict[str, np.ndarray] = {}
    content = _encode(model, "", arrays)
    with folders.replacing(folder, _files) as new:
        for name, array in arrays.items():
            np.save(new / name, array, allow_pickle=False)
        manifest = {
            "format_version": FORMAT_VERSION,
            "entity_types": getattr(model, "entity_types", ()),
            "files": {name: _checksum(new / name) for name in arrays},
            "content": content,
        }
        manifest["checksum"] = _digest(manifest)
        (new / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")
    return content["fingerprint"]


def check_replaceable(folder: Path) -> None:
    """Refuse, before any training, a folder that `save` would refuse."""
    folders.check_replaceable(folder, _files)


def describe(folder: Path) -> Description:
    """What a folder holds, without opening its arrays."""
    manifest = _manifest(folder)
    content = manifest["content"]
    return Description(content["class"], content["fingerprint"], tuple(manifest["entity_types"]))


def verify(folder: Path) -> None:
    """Refuse a damaged model now, where it would be loaded only after hours of other work."""
    for name, checksum in _manifest(folder)["files"].items():
        _intact(folder, name, checksum)


def load(folder: Path, expected: type[T], shared: dict[str, Any] | None = None) -> T:
    """Open a model, memory-mapped. Loads that are given the same `shared` reuse each other's equal parts."""
    manifest = _manifest(folder)
    if manifest["content"]["class"] != expected.__name__:
        raise InputError(
            f"{folder} holds a {manifest['content']['class']}, where a {expected.__name__} is needed"
        )
    reader = _Reader(folder, manifest["files"], {} if shared is None else shared)
    try:
        return reader.decode(manifest["content"], expected)
    except (KeyError, TypeError, StopIteration) as error:
        raise InputError(
            f"{folder} is not laid out as this normspark writes models; train it again"
        ) from error


def _encode(value: Any, name: str, arrays: dict[str, np.ndarray]) -> Any:
    """A value as JSON, with its arrays set aside under file names."""

    def inner(item: Any, key: object) -> Any:
        return _encode(item, f"{name}{key}.", arrays)

    if isinstance(value, np.ndarray):
        array = arrays[f"{name}npy"] = np.asarray(value, order="C")
        digest = hashlib.sha256(array.reshape(-1).view(np.uint8).data).hexdigest()[:16]
        return {"array": f"{name}npy", "digest": _digest([digest, array.dtype.str, array.shape])}
    if isinstance(value, pa.Array | pa.ChunkedArray):
        return {"strings": [inner(array, key) for key, array in _string_arrays(value).items()]}
    if dataclasses.is_dataclass(value):
        fields = {
            field.name: inner(getattr(value, field.name), field.name) for field in dataclasses.fields(value)
        }
        node = {"class": type(value).__name__, "fields": fields}
        return node | {"fingerprint": _digest(_without_file_names(node))}
    if isinstance(value, dict):
        return {"items": [[inner(key, at), inner(item, at)] for at, (key, item) in enumerate(value.items())]}
    if isinstance(value, list | tuple | frozenset):
        items = sorted(value) if isinstance(value, frozenset) else value
        return [inner(item, at) for at, item in enumerate(items)]
    return value.item() if isinstance(value, np.generic) else value


def _string_arrays(strings: pa.Array | pa.ChunkedArray) -> dict[str, np.ndarray]:
    """Arrow's own layout, which maps into memory where Parquet would have to be decoded."""
    fresh = pa.concat_arrays([pa.array([], pa.string()), *pa.chunked_array(strings).cast(pa.string()).chunks])
    _, offset_buffer, data = fresh.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32, len(fresh) + 1)
    valid = np.packbits(fresh.is_valid().to_numpy(zero_copy_only=False), bitorder="little")
    return {"valid": valid, "offsets": offsets, "utf8": np.frombuffer(data, np.uint8, offsets[-1])}


def _without_file_names(node: Any) -> Any:
    """A part has one fingerprint wherever it is nested."""
    match node:
        case {"array": str(), "digest": digest} | {"class": str(), "fingerprint": digest}:
            return digest
        case dict():
            return {key: _without_file_names(item) for key, item in node.items()}
        case list():
            return [_without_file_names(item) for item in node]
    return node


@dataclass(frozen=True)
class _Reader:
    folder: Path
    checksums: dict[str, int]
    shared: dict[str, Any]

    def decode(self, node: Any, hint: Any) -> Any:
        options = (
            typing.get_args(hint) if typing.get_origin(hint) in (typing.Union, types.UnionType) else (hint,)
        )
        kind = next((option for option in options if option is not type(None)), hint)
        inner = typing.get_args(kind)
        match node:
            case {"array": name}:
                return self._array(name)
            case {"strings": parts}:
                valid, offsets, data = (self._array(part["array"]) for part in parts)
                return pa.StringArray.from_buffers(
                    len(offsets) - 1, *map(pa.py_buffer, (offsets, data, valid))
                )
            case {"class": name, "fields": fields, "fingerprint": fingerprint}:
                if fingerprint not in self.shared:
                    built = next(option for option in options if option.__name__ == name)
                    hints = _hints(built)
                    self.shared[fingerprint] = built(
                        **{k: self.decode(v, hints[k]) for k, v in fields.items()}
                    )
                return self.shared[fingerprint]
            case {"items": items}:
                key_hint, item_hint = inner or (Any, Any)
                return {self.decode(key, key_hint): self.decode(item, item_hint) for key, item in items}
            case list():
                container = typing.get_origin(kind) or list
                item_hints = (
                    inner if container is tuple and ... not in inner else (inner or (Any,))[:1] * len(node)
                )
                return container(map(self.decode, node, item_hints))
        return node

    def _array(self, name: str) -> np.ndarray:
        path = _intact(self.folder, name, self.checksums[name])
        # Copy-on-write rather than read-only, which numba would compile every kernel again for.
        return np.asarray(np.load(path, mmap_mode="c", allow_pickle=False))


_hints = cache(typing.get_type_hints)


def _manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder} is not a model: it has no {MANIFEST}; give a folder that training wrote")
    try:
        manifest = json.loads(path.read_bytes())
        newer = manifest["format_version"] > FORMAT_VERSION
    except (ValueError, KeyError, TypeError):
        raise _damaged(path) from None
    if newer:
        raise InputError(
            f"{folder} is a model of format version {manifest['format_version']}, newer than the "
            f"{FORMAT_VERSION} that this normspark reads; upgrade normspark"
        )
    if manifest.pop("checksum", None) != _digest(manifest):
        raise _damaged(path)
    return manifest


def _files(folder: Path) -> set[str]:
    try:
        return {MANIFEST, *_manifest(folder)["files"]}
    except InputError:
        return set()


def _intact(folder: Path, name: str, checksum: int) -> Path:
    path = folder / Path(name).name
    if not path.is_file() or _checksum(path) != checksum:
        raise _damaged(path)
    return path


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is missing or changed, so the model is damaged; copy or train the model again")


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = isal_zlib.crc32(block, checksum)
    return checksum
