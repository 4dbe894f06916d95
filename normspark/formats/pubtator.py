"""PubTator: `id|t|title`, `id|a|abstract`, then a tab-separated row for each mention."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from normspark.errors import InputError
from normspark.formats.annotated import Annotation, Document, canonical_type, check_offsets, split_ids

PASSAGE = re.compile(r"([^|\t]+)\|([ta])\|(.*)")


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
