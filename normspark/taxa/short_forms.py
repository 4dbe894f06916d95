"""Short forms that a document defines: "hepatitis C virus (HCV)" is a taxon, "heart rate (HR)" is none."""

import re

import numpy as np

from normspark.taxa.evidence import Evidence, Mentions
from normspark.taxa.taxonomy import NO_TAXON, VIRUSES, Level, Taxonomy
from normspark.text.batch import Batch
from normspark.text.spans import Spans

# What may stand between a name and the bracket: "porcine circovirus type 2 (PCV2)".
_TRAILER = re.compile(
    r"(?:[ -]?(?i:(?:sub|sero|geno)?types?|strains?|serovar|complex)\b|[ -][A-Z0-9]{1,3}\b)*"
)
# In "people living with HIV (PLWH)" the name is not the head.
_LINKING_WORD = re.compile(
    r"\b(?:with|of|in|on|to|for|from|against|by|and|or|anti|non)\b|[,+/]", re.IGNORECASE
)
_WORDS = re.compile(r"[a-z]+|[A-Z][a-z]{4,}|.*\s.*")  # in brackets: an author, a synonym or an aside
_VIRUS = re.compile(r".*vir(?:us|uses|al)\b.{0,14}", re.IGNORECASE | re.DOTALL)


def apply_definitions(batch: Batch, mentions: Mentions, taxonomy: Taxonomy) -> Mentions:
    """`mentions` in text order, with every defined short form given the meaning of its long form."""
    uses, definition = batch.abbreviations.uses
    if not len(uses):
        return mentions
    source, entire = _defining_mentions(batch, mentions, taxonomy)
    chosen = (source[definition] >= 0) & (batch.end[uses.stop - 1] - batch.start[uses.first] > 1)
    defined = mentions[source[definition[chosen]]].moved_to(uses[chosen], Evidence.DEFINED_ACRONYM)

    # Where the long form is a virus in unknown words, the lexicon knows best: KSHV is not any herpesvirus.
    symbols = np.flatnonzero(mentions.rest_on(Evidence.ACRONYM, Evidence.DOUBTFUL, Evidence.UNLISTED))
    meaning = batch.abbreviations.definition(mentions.spans[symbols])
    symbols, meaning = symbols[meaning >= 0], meaning[meaning >= 0]
    long_forms = batch.texts(batch.abbreviations.long[meaning])
    viral = np.array([bool(_VIRUS.fullmatch(text)) for text in long_forms], bool)
    viral &= taxonomy.is_under(mentions.taxon[symbols], VIRUSES) & ~entire[meaning]
    unlisted = mentions.taxon[symbols] == NO_TAXON
    upheld = mentions[symbols[viral | unlisted]]
    upheld = upheld.moved_to(upheld.spans, Evidence.DEFINED_ACRONYM)
    others = np.delete(np.arange(len(mentions)), symbols)
    return Mentions.concat(upheld, defined, mentions[others]).longest()


def _defining_mentions(batch: Batch, mentions: Mentions, taxonomy: Taxonomy) -> tuple[np.ndarray, np.ndarray]:
    """For each definition, the mention that it defines or -1, and whether that is the entire long form."""
    short, long = batch.abbreviations.short, batch.abbreviations.long
    names = np.flatnonzero(mentions.are_rows & ~mentions.rest_on(Evidence.ADJECTIVE, Evidence.DOUBTFUL))
    source = np.append(names, -1)[np.searchsorted(mentions.stop[names], long.stop, "right") - 1]
    source[np.append(mentions.stop, 0)[source] <= long.first] = -1
    entire = (source >= 0) & (np.append(mentions.first, 0)[source] <= long.first)

    rows = np.flatnonzero(source >= 0)
    name = mentions[source[rows]]
    symbolic = np.array([not _WORDS.fullmatch(text) for text in batch.texts(short[rows])], bool)
    defines = symbolic & _are_heads(batch, name, long[rows]) & ~_are_narrowed(name, long[rows], taxonomy)
    source[rows[~defines]] = -1
    return source, entire & (source >= 0)


def _are_heads(batch: Batch, names: Mentions, long: Spans) -> np.ndarray:
    before = batch.slices(batch.start[long.first], batch.start[names.first])
    after = batch.slices(batch.end[names.stop - 1], batch.end[long.stop - 1])
    sides = zip(before, after, strict=True)
    return np.array([not _LINKING_WORD.search(a) and bool(_TRAILER.fullmatch(b)) for a, b in sides], bool)


def _are_narrowed(names: Mentions, long: Spans, taxonomy: Taxonomy) -> np.ndarray:
    """Not all bacteria are "lactic acid bacteria (LAB)", and "knockout mice (KO)" does not name a species."""
    broad = (taxonomy.levels(names.taxon) == Level.HIGHER) | names.rest_on(Evidence.COMMON_NAME)
    broad &= (names.taxon != NO_TAXON) & ~taxonomy.is_under(names.taxon, VIRUSES)
    return broad & ((names.first > long.first) | (names.stop < long.stop))
