"""BioNLP and brat standoff: a `.txt` file with its spans and concepts in `.a1`, `.a2` or `.ann` files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from normspark.errors import InputError
from normspark.formats.annotated import (
    Annotation,
    Document,
    canonical_type,
    check_offsets,
    is_misplaced,
)

SUFFIXES = ".a1", ".a2", ".ann"
_LAYOUT = "title", "paragraph"  # spans that mark the parts of a document, not mentions
_SPAN = re.compile(r"(T\w+)\t(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\t(.*))?$")
_CONCEPT = re.compile(r"N\w+\t\S+ (?:Annotation:)?(\w+) (?:Referent:)?(\S+)")


def read_standoff(name: str, doc_id: str, text: str, sidecars: Mapping[str, str]) -> Document:
    """One document from its text and the content of its annotation files, by file name."""
    quoted = list(_read_spans(sidecars))
    if any(is_misplaced(annotation, quote, text) for annotation, quote in quoted):
        text = text.replace("\r\n", "\n")  # Windows changed the line ends after the offsets were counted
    titles = [span.end for span, _ in quoted if span.type == "title" and span.start == 0]
    mentions = [(span, quote) for span, quote in quoted if span.type not in _LAYOUT]
    return Document(doc_id, text, min(max(titles, default=0), len(text)), check_offsets(name, text, mentions))


def _read_spans(sidecars: Mapping[str, str]) -> Iterator[tuple[Annotation, str]]:
    spans: dict[str, tuple[str, str, str]] = {}
    concepts: dict[str, list[str]] = defaultdict(list)
    for name, content in sorted(sidecars.items()):
        for number, line in enumerate(re.split(r"\r?\n", content), 1):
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
