"""Documents from any input file. The content decides the format, since exports have all kinds of names."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePath

from normspark.formats import standoff
from normspark.formats.annotated import Document, join_title
from normspark.formats.files import as_text, find_files, open_binary
from normspark.formats.pubtator import PASSAGE, read_pubtator

_NOT_DOCUMENTS = re.compile(
    r"^[._~]|^(readme|licen[sc]e|notice)\b|\.(md5|a1|a2|ann|conf|dtd|html|part)$", re.I
)
_PMID_IN_ID = re.compile(r"(?:BB-\D+|PMID\W?)(\d+)(?:-\d+)?", re.I)


def is_document_file(name: str) -> bool:
    """Whether a file in a folder is input, and not a checksum, an annotation file or a note."""
    return not _NOT_DOCUMENTS.search(PurePath(name).name)


def sidecar_names(name: str) -> list[str]:
    """The files beside `name` that belong to it, where they exist."""
    stem, is_text = re.subn(r"\.txt(\.gz)?$", "", name)
    return [f"{name}.md5", *(stem + suffix for suffix in standoff.SUFFIXES if is_text)]


def read_documents(paths: Iterable[Path]) -> Iterator[Document]:
    for path in find_files(paths, is_document_file):
        beside = {n: Path(n).read_bytes() for n in sidecar_names(str(path)) if Path(n).is_file()}
        seen = set()
        with open_binary(path) as content:
            for document in _parse(str(path), content, beside):
                if document.id not in seen:
                    yield document
                seen.add(document.id)


def held_out_ids(paths: Iterable[Path]) -> set[str]:
    """The ids of these documents, and the PMIDs inside ids such as `BB-norm-F-123-001`."""
    return {key for document in read_documents(paths) for key in (document.id, source_id(document.id))}


def source_id(doc_id: str) -> str:
    """The PMID that a corpus's document id contains; otherwise the id itself."""
    return match[1] if (match := _PMID_IN_ID.fullmatch(doc_id)) else doc_id


def _parse(name: str, content: io.BufferedReader, sidecars: Mapping[str, bytes]) -> Iterator[Document]:
    head = content.peek().decode("utf-8-sig", errors="replace").lstrip()
    if PASSAGE.match(head):
        yield from read_pubtator(name, as_text(content))
    elif head.startswith("{"):
        import json

        for row in map(json.loads, as_text(content)):
            title = row["title"] or ""
            yield Document(str(row["id"]), join_title(title, row["abstract"]), len(title))
    else:
        notes = {n: data.decode("utf-8-sig") for n, data in sidecars.items() if n.endswith(standoff.SUFFIXES)}
        yield standoff.read_standoff(name, PurePath(name).stem, content.read().decode("utf-8-sig"), notes)
