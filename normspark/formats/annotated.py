"""A document and the spans marked in it, whatever format they came in."""

import re
from dataclasses import dataclass, replace

from normspark.errors import InputError

Fragments = tuple[tuple[int, int], ...]

# What the public corpora call the types that our models write.
_TYPES = {
    "geneorgeneproduct": "gene",
    "familyname": "gene_family",
    "domainmotif": "domain",
    **dict.fromkeys(["species", "organismtaxon", "microorganism", "bacteria"], "taxon"),
    **dict.fromkeys(
        ["specificdisease", "diseaseclass", "modifier", "compositemention", "diseaseorphenotypicfeature"],
        "disease",
    ),
}
_ORGANISM_NOTE = re.compile(r"\(tax:\d+\)", re.IGNORECASE)
_ID_SEPARATOR = re.compile(r"[,;|+]")
_BREAK = re.compile(r"[\t-\r\x1c-\x1e\x85\u2028\u2029]")
_MAX_DRIFT = 200  # characters between a span's offsets and its quoted words
_STRAY_SHARE = 0.2  # of a document's spans


@dataclass(frozen=True, slots=True)
class Annotation:
    """A marked span: one fragment, or several in text order. Offsets are code points, end excluded."""

    fragments: Fragments
    type: str = ""
    ids: tuple[str, ...] = ()

    @property
    def start(self) -> int:
        return self.fragments[0][0]

    @property
    def end(self) -> int:
        return self.fragments[-1][1]

    def quote(self, text: str) -> str:
        """The marked words of `text`, with one space between fragments."""
        return " ".join(text[start:end] for start, end in self.fragments)


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str
    title_length: int = 0
    annotations: tuple[Annotation, ...] = ()


def join_title(title: str, abstract: str) -> str:
    return f"{title} {abstract}" if title and abstract else title or abstract


def on_one_line(text: str) -> str:
    """A space for each tab or line break of any kind, so that offsets stay true."""
    return _BREAK.sub(" ", text)


def canonical_type(name: str) -> str:
    name = name.strip().lower()
    return _TYPES.get(name, name)


def split_ids(field: str) -> tuple[str, ...]:
    """The distinct ids in a field such as `7157,22059(Tax:10090)` or `D001943|OMIM:114480`."""
    parts = (part.strip() for part in _ID_SEPARATOR.split(_ORGANISM_NOTE.sub("", field)))
    return tuple(dict.fromkeys(part for part in parts if part not in ("", "-")))


def is_misplaced(annotation: Annotation, quote: str, text: str) -> bool:
    """Whether the offsets miss the words that the file quotes. Corpora differ in punctuation only."""
    found = annotation.quote(text)
    return bool(quote) and found != quote and _letters(found) != _letters(quote)


def check_offsets(place: str, text: str, quoted: list[tuple[Annotation, str]]) -> tuple[Annotation, ...]:
    """The annotations, each on the words that the file quotes for it.

    Offsets drift when they count bytes, or when the text was edited. A span moves to its quote if that is
    near. A stray quote that is not keeps its offsets; many such mean that the file is wrong.
    """
    moved = [(_move_to_quote(annotation, quote, text), quote) for annotation, quote in quoted]
    for annotation, _ in moved:
        bounds = [offset for fragment in annotation.fragments for offset in fragment]
        if not (bounds == sorted(bounds) and 0 <= annotation.start < annotation.end <= len(text)):
            raise InputError(
                f"{place}: the span {annotation.start}-{annotation.end} does not fit a text of {len(text)} "
                "characters; correct its offsets"
            )
    strays = [(annotation, quote) for annotation, quote in moved if is_misplaced(annotation, quote, text)]
    if len(strays) > len(moved) * _STRAY_SHARE:
        annotation, quote = strays[0]
        raise InputError(
            f"{place}: {quote[:80]!r} is marked at {annotation.start}-{annotation.end}, where the text has "
            f"{annotation.quote(text)[:80]!r}; offsets must count characters from zero, end excluded"
        )
    return tuple(annotation for annotation, _ in moved)


def _move_to_quote(annotation: Annotation, quote: str, text: str) -> Annotation:
    if len(annotation.fragments) > 1 or not quote or annotation.quote(text) == quote:
        return annotation
    # A span that is off by spaces or punctuation alone must not jump to another mention of the same words.
    start, drift = annotation.start, _MAX_DRIFT if is_misplaced(annotation, quote, text) else len(quote) - 1
    before = text.rfind(quote, max(0, start - drift), start + len(quote))
    after = text.find(quote, start, start + drift + len(quote))
    found = [at for at in (before, after) if at >= 0]
    if not found:
        return annotation
    nearest = min(found, key=lambda at: abs(at - start))
    return replace(annotation, fragments=((nearest, nearest + len(quote)),))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
