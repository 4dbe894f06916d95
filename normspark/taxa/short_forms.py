"""Defined short forms: "hepatitis C virus (HCV)" makes one, "relative search volume" unmakes RSV."""

import re

import numpy as np

from normspark.taxa.evidence import Evidence, Mentions
from normspark.taxa.taxonomy import NO_TAXON, VIRUSES, Level, Taxonomy
from normspark.text.batch import Batch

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
    viral = np.array(
        [bool(_VIRUS.fullmatch(text)) for text in batch.texts(batch.abbreviations.long[meaning])], bool
    )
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
    # "Lactic acid bacteria (LAB)" are not all bacteria, nor is "knockout mice (KO)" a name for the species.
    broad = (taxonomy.levels(name.taxon) == Level.HIGHER) | name.rest_on(Evidence.COMMON_NAME)
    broad &= (
        (~entire[rows] | (name.stop < long.stop[rows]))
        & ~taxonomy.is_under(name.taxon, VIRUSES)
        & (name.taxon != NO_TAXON)
    )
    bounds = (
        batch.start[long.first[rows]],
        batch.start[name.first],
        batch.end[name.stop - 1],
        batch.end[long.stop[rows] - 1],
    )
    heads = [
        _is_head(batch.text, *offsets) for offsets in zip(*(each.tolist() for each in bounds), strict=True)
    ]
    symbolic = [not _WORDS.fullmatch(text) for text in batch.texts(short[rows])]
    source[rows[broad | ~np.array(heads, bool) | ~np.array(symbolic, bool)]] = -1
    return source, entire & (source >= 0)


def _is_head(text: str, long_start: int, start: int, end: int, long_end: int) -> bool:
    return bool(_TRAILER.fullmatch(text, end, long_end)) and not _LINKING_WORD.search(text, long_start, start)
