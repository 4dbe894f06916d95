"""BioNLP and brat standoff: a `.txt` file with its spans and concepts in `.a1`, `.a2` or `.ann` files."""

import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePath
from typing import BinaryIO
from urllib.parse import quote as escape

from normspark.errors import InputError
from normspark.formats.annotated import (
    Annotation,
    Document,
    canonical_type,
    check_offsets,
    on_one_line,
)
from normspark.formats.files import MAX_RECORD_BYTES, read_lines, too_large, unpacked

SUFFIXES = ".a1", ".a2", ".ann"
_MAX_STEM = 200  # file systems allow 255 bytes in a name
_LAYOUT = "title", "paragraph"  # spans that mark the parts of a document, not mentions
_SPAN = re.compile(r"(T\w+)\t(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\t(.*)| *)$")
_CONCEPT = re.compile(r"N\w+\t\S+ (?:Annotation:)?(\w+) (?:Referent:)?(\S+)")


def read_standoff(name: str, stream: BinaryIO, sidecars: Mapping[str, bytes]) -> Document:
    """A text file as one document, with the annotations in its sidecars, if it has any."""
    content = stream.read(MAX_RECORD_BYTES + 1)
    if len(content) > MAX_RECORD_BYTES:
        raise too_large(name)
    saved = content.decode("utf-8-sig")
    quoted = list(_read_spans(sidecars))
    # Offsets count a byte-order mark or a carriage return only if the text had it when it was annotated.
    text = min(
        re.sub(r"\r\n?", "\n", saved),
        saved,
        content.decode(),
        key=lambda text: sum(annotation.quote(text) != quote for annotation, quote in quoted),
    )
    doc_id = PurePath(name.removesuffix(".gz")).stem
    titles = [span.end for span, _ in quoted if span.type == "title" and span.start == 0]
    mentions = [(span, quote) for span, quote in quoted if span.type not in _LAYOUT]
    return Document(doc_id, text, min(max(titles, default=0), len(text)), check_offsets(name, text, mentions))


def _read_spans(sidecars: Mapping[str, bytes]) -> Iterator[tuple[Annotation, str]]:
    spans: dict[str, tuple[str, str, str]] = {}
    concepts: dict[str, list[str]] = defaultdict(list)
    for name, content in sorted(sidecars.items()):
        with unpacked(name, io.BytesIO(content)) as stream:
            lines = list(read_lines(name, stream))
        for number, line in enumerate(lines, 1):
            if span := _SPAN.match(line):
                spans[span[1]] = span[2], span[3], span[4] or ""
            elif concept := _CONCEPT.match(line):
                concepts[concept[1]].append(concept[2])
            elif re.match(r"[TN]\d", line):  # relations, events, attributes and notes are not ours to read
                raise InputError(
                    f"{name}, line {number}: not a standoff line; expected `T1<tab>Type start end<tab>text` "
                    "or `N1<tab>Source Annotation:T1 Referent:ID`"
                )
    if unknown := concepts.keys() - spans.keys():
        raise InputError(
            f"{', '.join(sidecars)}: a concept is given for {min(unknown)}, which no line defines; "
            "put the document's .a1 and .a2 files beside its text"
        )
    for key, (kind, offsets, quote) in spans.items():
        fragments = sorted((int(start), int(end)) for start, end in map(str.split, offsets.split(";")))
        yield Annotation(tuple(fragments), canonical_type(kind), tuple(dict.fromkeys(concepts[key]))), quote


def write_standoff(documents: Iterable[Document], folder: Path) -> None:
    """For each document, its text in `ID.txt`, its spans in `ID.a1` and their concepts in `ID.a2`."""
    for document in documents:
        spans = list(enumerate(document.annotations, 1))
        links = [(span, concept) for span, annotation in spans for concept in annotation.ids]
        contents = {
            ".txt": document.text.replace("\r\n", " \n"),  # most readers count such a line end as one
            ".a1": "".join(_span_line(number, annotation, document.text) for number, annotation in spans),
            ".a2": "".join(
                f"N{number}\tReference Annotation:T{span} Referent:{_one_word(concept)}\n"
                for number, (span, concept) in enumerate(links, 1)
            ),
        }
        for suffix, content in contents.items():
            # "x" fails, and so loses nothing, where a file system takes two ids for one name.
            with (folder / (file_stem(document.id) + suffix)).open("xb") as file:
                file.write(content.encode())


def file_stem(doc_id: str) -> str:
    """An id as a file name that stays inside its folder and is not hidden."""
    stem = re.sub(r"^[._~]", lambda first: f"%{ord(first[0]):02X}", escape(doc_id, safe="+"))
    if len(stem) > _MAX_STEM:
        return f"{stem[: _MAX_STEM - 17]}-{hashlib.sha256(doc_id.encode()).hexdigest()[:16]}"
    return stem


def _span_line(number: int, annotation: Annotation, text: str) -> str:
    offsets = ";".join(f"{start} {end}" for start, end in annotation.fragments)
    kind = _one_word(annotation.type or "entity")
    return f"T{number}\t{kind} {offsets}\t{on_one_line(annotation.quote(text))}\n"


def _one_word(name: str) -> str:
    return "_".join(name.split())
