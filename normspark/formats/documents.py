"""Documents from any input file: as Arrow records for ingest, and as objects for training and evaluation."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path, PurePath
from typing import BinaryIO

import pyarrow as pa

from normspark.errors import InputError
from normspark.formats import pubmed, standoff, tabular
from normspark.formats.annotated import Document
from normspark.formats.checksums import verify_md5
from normspark.formats.files import find_files, open_binary, unpacked
from normspark.formats.pubmed import Record
from normspark.formats.readers import choose_reader, has_marked_format
from normspark.tables import MAX_DOCUMENT_LENGTH, RECORDS

_BATCH_RECORDS = 500
_BATCH_CHARACTERS = 16_000_000
_MAX_ID_LENGTH = 1000
_DEFAULTS = {
    "text": "",
    "title_length": 0,
    "mesh": [],
    "major_mesh": [],
    "publication_types": [],
    "retracted": False,
    "deleted": False,
}
_NOT_DOCUMENTS = re.compile(
    r"^[._~]|(^|_)(README|LICEN[SC]E|NOTICE)(\b|_)|(?i:^readme\b|\.(md5|a1|a2|ann|conf|dtd)$)|_stats\.html$"
)
_PMID_IN_ID = re.compile(r"(?:BB-\D+|PMID\W?)(\d+)(?:-\d+)?", re.IGNORECASE)
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")  # JSON can spell these; UTF-8 cannot


def is_document_file(name: str) -> bool:
    """Whether a file in a folder is input, and not a checksum, an annotation file or a note."""
    return not _NOT_DOCUMENTS.search(PurePath(name).name)


def sidecar_names(name: str) -> list[str]:
    """The files beside `name` that belong to it, where they exist."""
    stem, is_text = re.subn(r"\.txt(\.gz)?$", "", name, flags=re.IGNORECASE)
    return [f"{name}.md5", *(stem + suffix for suffix in standoff.SUFFIXES if is_text)]


def read_records(name: str, stream: BinaryIO, sidecars: Mapping[str, bytes]) -> Iterator[pa.RecordBatch]:
    """Every record of one seekable file, usable or not, as `tables.RECORDS`."""
    defaults = _DEFAULTS | {"source_file": PurePath(name).name}
    batch: list[Record] = []
    characters = 0
    for position, item in enumerate(_read_file(name, stream, sidecars)):
        record = {**defaults, **(_record(item) if isinstance(item, Document) else item), "position": position}
        if len(record["text"]) > MAX_DOCUMENT_LENGTH:
            record |= {"text": "", "title_length": 0, "spans": None, "rejected": "too_long"}
        batch.append(record)
        characters += len(record["text"])
        if len(batch) == _BATCH_RECORDS or characters > _BATCH_CHARACTERS:
            yield _record_batch(batch)
            batch, characters = [], 0
    if batch:
        yield _record_batch(batch)


def _record(document: Document) -> Record:
    if len(document.id) > _MAX_ID_LENGTH or _HALF_CHARACTER.search(document.id):
        return {"rejected": "invalid_id"}
    spans = dict.fromkeys((annotation.type, annotation.fragments) for annotation in document.annotations)
    text = document.text if document.text.isascii() else _HALF_CHARACTER.sub("\ufffd", document.text)
    return {"doc_id": document.id, "text": text, "title_length": document.title_length, "spans": list(spans)}


def _record_batch(records: list[Record]) -> pa.RecordBatch:
    return pa.RecordBatch.from_struct_array(pa.array(records, pa.struct(RECORDS)))


def read_documents(paths: Iterable[Path]) -> Iterator[Document]:
    """The documents in local files, folders and globs. Two files may each hold the same id; one may not."""
    for path in find_files(paths, is_document_file):
        sidecars = {n: Path(n).read_bytes() for n in sidecar_names(str(path)) if Path(n).is_file()}
        with path.open("rb") as stream:
            yield from _distinct(path, _read_file(str(path), stream, sidecars))


def _distinct(path: Path, items: Iterator[Document | Record]) -> Iterator[Document]:
    texts: dict[str, int] = {}
    citations = []
    for item in items:
        if not isinstance(item, Document):
            citations.append(item)
        elif len(item.text) > MAX_DOCUMENT_LENGTH:
            raise InputError(f"{path}, document {item.id}: over {MAX_DOCUMENT_LENGTH:,} characters; split it")
        elif item.id not in texts:
            texts[item.id] = hash(item.text)
            yield item
        elif texts[item.id] != hash(item.text):
            raise InputError(f"{path}: two documents have the id {item.id!r}; give each its own")
    yield from _standing(citations)


def _standing(citations: list[Record]) -> Iterator[Document]:
    """For each PMID in one file, the last record of its highest version that is not deleted."""
    last = {(record["pmid"], record["version"]): record for record in citations if "pmid" in record}
    highest = {pmid: record for (pmid, _), record in sorted(last.items()) if "text" in record}
    for record in highest.values():
        if len(record["text"]) <= MAX_DOCUMENT_LENGTH:
            yield Document(record["doc_id"], record["text"], record["title_length"])


def read_annotated(paths: Iterable[Path]) -> Iterator[Document]:
    """Training or evaluation examples: annotated documents, and tables of mentions with their ids."""
    for path in find_files(paths, is_document_file):
        with open_binary(path) as content:
            is_table = not (has_marked_format(str(path), content) or _has_standoff(path))
        yield from tabular.read_examples(path) if is_table else read_documents([path])


def _has_standoff(path: Path) -> bool:
    return any(Path(name).is_file() for name in sidecar_names(str(path)) if name.endswith(standoff.SUFFIXES))


def held_out_ids(paths: Iterable[Path]) -> set[str]:
    """The ids of these documents, and the PMIDs inside ids such as `BB-norm-F-123-001`."""
    return {key for document in read_documents(paths) for key in (document.id, source_id(document.id))}


def source_id(doc_id: str) -> str:
    """The PMID that a corpus's document id contains; otherwise the id itself."""
    return match[1] if (match := _PMID_IN_ID.fullmatch(doc_id)) else doc_id


def _read_file(name: str, stream: BinaryIO, sidecars: Mapping[str, bytes]) -> Iterator[Document | Record]:
    for sidecar, checksum in sidecars.items():
        if sidecar.endswith(".md5"):
            verify_md5(name, stream, checksum)
    notes = {sidecar: data for sidecar, data in sidecars.items() if sidecar.endswith(standoff.SUFFIXES)}
    with unpacked(name, stream) as content:
        if notes:
            yield standoff.read_standoff(name, content, notes)
            return
        reader = choose_reader(name, content)
        items = reader(name, content)
        if first := next(items, None):
            yield from chain([first], items)
        elif reader is not pubmed.read_pubmed:  # NLM has published empty article sets
            raise InputError(f"{name}: holds no documents; check the file")
