"""Documents from any input file. The content decides the format, since exports have all kinds of names."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path, PurePath
from typing import Any, BinaryIO

import pyarrow as pa

from normspark.errors import InputError
from normspark.formats import bioc, pubmed, rows, standoff, tabular, xml
from normspark.formats.annotated import Document
from normspark.formats.checksums import verify_md5
from normspark.formats.files import find_files, open_binary, read_lines, unpacked
from normspark.formats.pubmed import Record
from normspark.formats.pubtator import PASSAGE, read_pubtator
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
_JSON = re.compile(r'\{\s*["}]|\[\s*[{\]]')
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")  # JSON can spell these; UTF-8 cannot
_FORMATS = "PubMed XML, JSON Lines, CSV, Parquet, PubTator, BioC, or a .txt file"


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
    citations: dict[tuple[int, int], Record] = {}
    for item in items:
        if not isinstance(item, Document):
            if "pmid" in item:
                citations[item["pmid"], item["version"]] = item
        elif len(item.text) > MAX_DOCUMENT_LENGTH:
            raise InputError(f"{path}, document {item.id}: over {MAX_DOCUMENT_LENGTH:,} characters; split it")
        elif item.id not in texts:
            texts[item.id] = hash(item.text)
            yield item
        elif texts[item.id] != hash(item.text):
            raise InputError(f"{path}: two documents have the id {item.id!r}; give each its own")
    highest = {pmid: citations[pmid, v] for pmid, v in sorted(citations) if "text" in citations[pmid, v]}
    yield from (Document(kept["doc_id"], kept["text"], kept["title_length"]) for kept in highest.values())


def read_annotated(paths: Iterable[Path]) -> Iterator[Document]:
    """Training or evaluation examples: annotated documents, and tables of mentions with their ids."""
    for path in find_files(paths, is_document_file):
        with open_binary(path) as content:
            is_table = _marked_reader(str(path), _head(content)) is None and not _has_standoff(path)
        yield from tabular.read_examples(path) if is_table else read_documents([path])


def _has_standoff(path: Path) -> bool:
    return any(Path(name).is_file() for name in sidecar_names(str(path)) if name.endswith(standoff.SUFFIXES))


def held_out_ids(paths: Iterable[Path]) -> set[str]:
    """The ids of these documents, and the PMIDs inside ids such as `BB-norm-F-123-001`."""
    return {key for document in read_documents(paths) for key in (document.id, source_id(document.id))}


def source_id(doc_id: str) -> str:
    """The PMID that a corpus's document id contains; otherwise the id itself."""
    return match[1] if (match := _PMID_IN_ID.fullmatch(doc_id)) else doc_id


Reader = Callable[[str, BinaryIO], Iterator[Any]]


def _read_file(name: str, stream: BinaryIO, sidecars: Mapping[str, bytes]) -> Iterator[Document | Record]:
    for sidecar, checksum in sidecars.items():
        if sidecar.endswith(".md5"):
            verify_md5(name, stream, checksum)
    notes = {sidecar: data for sidecar, data in sidecars.items() if sidecar.endswith(standoff.SUFFIXES)}
    with unpacked(name, stream) as content:
        if notes:
            yield standoff.read_standoff(name, content, notes)
            return
        head = _head(content)
        reader = _marked_reader(name, head) or _unmarked_reader(name, head)
        items = reader(name, content)
        if first := next(items, None):
            yield from chain([first], items)
        elif reader is not pubmed.read_pubmed:  # NLM has published empty article sets
            raise InputError(f"{name}: holds no documents; check the file")


def _head(content: io.BufferedReader) -> str:
    return content.peek().decode("utf-8-sig", errors="replace")


def _marked_reader(name: str, head: str) -> Reader | None:
    """The reader of a format that shows itself in its first bytes."""
    suffix = _suffix(name)
    if head.startswith("PAR1") and suffix != ".txt":
        return rows.read_parquet
    if root := xml.root_name(head.encode()):
        if root == bioc.ROOT:
            return bioc.read_bioc_xml
        if pubmed.holds_citations(root, head):
            return pubmed.read_pubmed
        if suffix != ".txt" or head.startswith("<?xml"):
            raise InputError(f"{name}: XML with the root <{root}> is neither PubMed nor BioC; check the path")
    if PASSAGE.match(head.lstrip()):
        return lambda name, content: read_pubtator(name, read_lines(name, content))
    if _JSON.match(head.lstrip()) or suffix in (".json", ".jsonl", ".ndjson"):
        return lambda name, content: rows.read_json(name, read_lines(name, content))
    return None


def _unmarked_reader(name: str, head: str) -> Reader:
    suffix = _suffix(name)
    if not head.strip():
        raise InputError(f"{name}: the file is empty; check it or remove it")
    if "\0" in head:
        raise InputError(f"{name}: a binary or UTF-16 file; save it in UTF-8 as {_FORMATS}")
    if header := rows.document_header(head.splitlines()):
        return lambda name, content: rows.read_csv(name, read_lines(name, content), header)
    if suffix in (".csv", ".tsv"):
        raise InputError(f"{name}: no header row names the columns {rows.NEEDED_COLUMNS}; add one")
    if re.match(r"\s*(PMID|TY  )- ", head):
        raise InputError(f"{name}: a MEDLINE or RIS citation list; export the records as PubMed XML")
    if suffix == ".txt":
        return lambda name, content: iter([standoff.read_standoff(name, content, {})])
    if suffix == ".xml":
        return pubmed.read_pubmed  # whose message says what is wrong with the start of the file
    raise InputError(f"{name}: not a kind of file that holds documents; give {_FORMATS}")


def _suffix(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix
