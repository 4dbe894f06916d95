"""Species names that the lexicon lacks: misspelt, moved to a new genus, or new to the taxonomy."""

import re

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from normspark.arrays import positions
from normspark.taxa.binomials import WELL_KNOWN, Binomials
from normspark.taxa.evidence import Evidence, Mentions, in_same_document, neighbours
from normspark.taxa.pairs import Pairs
from normspark.taxa.taxonomy import NO_TAXON, Level, Taxonomy
from normspark.text.batch import Batch
from normspark.text.tokens import LOWER

_NEW = "sp", "gen", "nov"  # as in "sp. nov."
_EPITHET = re.compile(
    r"(?!.*(virus|ase|emia|osis|iasis|itis|bacter|bacteri(a|um)|cocc(i|us)|phylum|genus|nauplii)$)"
    r"[a-z]{3,}(a|ae|i|is|us|um|on|ens|ans|ense|color|fer|ger|ex|ix|oides|ile|ale|are|ceps)"
)


def find_unlisted(
    batch: Batch, short: Pairs, full: Pairs, named: Mentions, binomials: Binomials, taxonomy: Taxonomy
) -> Mentions:
    """The `full` pairs that are species although `named`, the lexicon's matches in text order, lacks them."""
    full, genus, sure_genus = _unmatched(batch, full, named, binomials, taxonomy)
    shaped = np.array([bool(_EPITHET.fullmatch(word)) for word in neighbours(batch, full.epithet, 0)], bool)
    latin = ~binomials.are_english(batch, full.epithet)
    announced = latin & np.array([word in _NEW for word in neighbours(batch, full.epithet, 1)], bool)
    dotted = short[short.epithet > short.first + 1]
    abbreviated = in_same_document(batch, full.first, full.key, dotted.first, dotted.key) >= 0
    new = announced | abbreviated & (shaped | latin) | sure_genus & shaped & latin

    species = _with_other_genus(batch, full, genus, binomials)
    slipped = (genus != NO_TAXON) & (latin | sure_genus & shaped) & ~announced
    for row in np.flatnonzero(slipped & (species == NO_TAXON)).tolist():
        name = " ".join(neighbours(batch, np.array([full.first[row], full.epithet[row]]), 0))
        species[row] = _with_other_epithet(name, genus[row], binomials, taxonomy)

    respelled = species != NO_TAXON
    found = Mentions.of(full.spans, np.where(respelled, species, genus), Evidence.UNLISTED)
    return found.marked(respelled, Evidence.RESPELLED)[new | respelled]


def _unmatched(
    batch: Batch, full: Pairs, named: Mentions, binomials: Binomials, taxonomy: Taxonomy
) -> tuple[Pairs, np.ndarray, np.ndarray]:
    """The pairs that open with a genus or no English word, with that genus and whether it is beyond doubt."""
    at = positions(named.first, full.first)
    is_genus = taxonomy.levels(named.taxon) == Level.GENUS
    is_genus &= named.rest_on(Evidence.UNINOMIAL, Evidence.DOUBTFUL)
    genus = np.append(np.where(is_genus, named.taxon, NO_TAXON), NO_TAXON)[at]
    sure = np.append(is_genus & named.rest_on(Evidence.UNINOMIAL), False)[at]
    kept = (np.append(named.stop, 0)[at] <= full.epithet) & (
        batch.words.kind[batch.word[full.epithet]] == LOWER
    )
    kept &= (genus != NO_TAXON) | ~binomials.are_english(batch, full.first)
    return full[kept], genus[kept], sure[kept]


def _with_other_genus(batch: Batch, full: Pairs, genus: np.ndarray, binomials: Binomials) -> np.ndarray:
    """The species with the same epithet and the most similar genus: "Hemophilus", "Clostridioides"."""
    species, best = np.full(len(genus), NO_TAXON), np.zeros(len(genus))
    pair, row, genera = binomials.matching(full)
    written = neighbours(batch, full.first[pair], 0)
    for at, name, word, listed in zip(pair.tolist(), row.tolist(), written, genera, strict=True):
        # A genus in its own right is seldom a slip. One that is split off keeps the start of the old name.
        split_off = binomials.prior[name] >= WELL_KNOWN and word[:4] == listed[:4]
        similarity = fuzz.ratio(word, listed, score_cutoff=88 if genus[at] else 60 if split_off else 80)
        if similarity > best[at]:
            species[at], best[at] = binomials.taxon[name], similarity
    return species


def _with_other_epithet(name: str, genus: int, binomials: Binomials, taxonomy: Taxonomy) -> int:
    """The species of the genus whose name is one slip away, or two for a long epithet."""
    first = taxonomy.rows(genus)
    low, high = np.searchsorted(binomials.species_rows, np.array([first, taxonomy.stop[first]]))
    rows = binomials.species_rows[low:high]
    slips = 2 if len(name.partition(" ")[2]) >= 10 else 1
    listed = taxonomy.names.take(rows).to_pylist()
    match = process.extractOne(name.capitalize(), listed, scorer=OSA.distance, score_cutoff=slips)
    return taxonomy.ids[rows[match[2]]] if match else NO_TAXON
