"""PubTator: `id|t|title`, `id|a|abstract`, then a tab-separated row for each mention."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TextIO
from urllib.parse import quote as escape

from normspark.errors import InputError
from normspark.formats.annotated import (
    Annotation,
    Document,
    canonical_type,
    check_offsets,
    on_one_line,
    split_ids,
)

PASSAGE = re.compile(r"([^|\t]+)\|([ta])\|(.*)")
_MARKER_BAR = re.compile(r"\|(?=[ta]\|)")


@dataclass
class _Entry:
    id: str
    line: int
    passages: dict[str, str] = field(default_factory=dict)
    quoted: list[tuple[Annotation, str]] = field(default_factory=list)

    def document(self, name: str) -> Document:
        title, abstract = self.passages.get("t", ""), self.passages.get("a", "")
        # The format's offsets count the separator even after an empty title.
        text = f"{title} {abstract}" if abstract and "t" in self.passages else title + abstract
        place = f"{name}, document {self.id} at line {self.line}"
        return Document(self.id, text, len(title), check_offsets(place, text, self.quoted))


def read_pubtator(name: str, lines: Iterable[str]) -> Iterator[Document]:
    entry = None
    for number, line in enumerate(lines, 1):
        if passage := PASSAGE.match(line):
            doc_id, part, text = passage.groups()
            if entry is None or doc_id != entry.id or part in entry.passages:
                if entry:
                    yield entry.document(name)
                entry = _Entry(doc_id, number)
            entry.passages[part] = text
        elif line.strip():
            _add_row(entry, line.rstrip("\n").split("\t"), f"{name}, line {number}")
    if entry:
        yield entry.document(name)


def _add_row(entry: _Entry | None, row: list[str], place: str) -> None:
    if entry is None or len(row) < 4 or row[0] != entry.id:
        raise InputError(
            f"{place}: not a PubTator line of the document above it; expected `id|t|title`, `id|a|abstract`, "
            "or id, start, end, text, type and concept with tabs between them"
        )
    _, start, end, quote, kind, ids = [*row, "", ""][:6]
    if start[:1].isalpha():  # a relation: id, its type, two concepts
        return
    try:
        fragment = int(start), int(end)
    except ValueError:
        raise InputError(f"{place}: {start!r} and {end!r} are not offsets; give whole numbers") from None
    entry.quoted.append((Annotation((fragment,), canonical_type(kind), split_ids(ids)), quote))


def write_pubtator(documents: Iterable[Document], stream: TextIO) -> None:
    """The format has no discontinuous spans, so such a mention runs from its first start to its last end."""
    for document in documents:
        doc_id = re.sub(r"[|\s]", lambda unsafe: escape(unsafe[0]), document.id)
        # Readers take the "|t|" of a formula for the start of a title.
        text = _MARKER_BAR.sub("¦", on_one_line(document.text))
        cut = len(text[: document.title_length].rstrip())
        # Readers count one separator after the title, so text with none there goes whole on the title line.
        title, abstract = (text[:cut], text[cut + 1 :]) if cut and text[cut : cut + 1] == " " else (text, "")
        stream.write(f"{doc_id}|t|{title}\n{doc_id}|a|{abstract}\n")
        for span in document.annotations:
            quote, ids = text[span.start : span.end], ";".join(span.ids) or "-"
            stream.write(f"{doc_id}\t{span.start}\t{span.end}\t{quote}\t{span.type}\t{ids}\n")
        stream.write("\n")
