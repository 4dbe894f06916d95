"""Species names that the lexicon cannot match as written: abbreviated, misspelt, or new to the taxonomy."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, LCSseq

from normspark.arrays import positions, ranges
from normspark.taxa.evidence import Evidence, Mentions, in_same_document, neighbours
from normspark.taxa.lexicon import SUPPORT, Candidates
from normspark.taxa.taxonomy import NO_TAXON, Level, Taxonomy
from normspark.text.batch import Batch
from normspark.text.spans import Spans
from normspark.text.tokens import HASH_BASE, LETTER, LOWER
from normspark.text.words import string_keys

MAX_ABBREVIATION = 6  # "Staph.", "Strept."
WELL_KNOWN = 5.0  # the log prior from which "L. major" and "S aureus" are trusted with no genus in sight
MIN_GENUS_SIMILARITY = 80
_LATIN_ENDING = re.compile(r"[a-z]{3,}(a|ae|i|is|us|um|ens|ans|ense|or|er|ex|ix|oides|ile|ale|are|ceps)")
_NOT_EPITHETS = re.compile(r".*(virus|ase|emia|osis|iasis|itis|ella|bacter|bacteri(a|um)|cocc(i|us))")


@dataclass(frozen=True)
class Pairs:
    """A capitalised word, perhaps a full stop, and another word: all that could be a binomial."""

    first: np.ndarray
    epithet: np.ndarray
    key: np.ndarray  # the same for "E. coli" and "Escherichia coli"

    def __getitem__(self, rows: np.ndarray) -> "Pairs":
        return Pairs(self.first[rows], self.epithet[rows], self.key[rows])

    @property
    def spans(self) -> Spans:
        return Spans.of(self.first, self.epithet + 1)


def abbreviation_keys(initials: np.ndarray, epithet_keys: np.ndarray) -> np.ndarray:
    return epithet_keys * HASH_BASE + initials.astype(np.uint64)


@dataclass(frozen=True, eq=False)
class Binomials:
    """Every two-word Latin name, synonyms included, in order of its abbreviation's key."""

    keys: np.ndarray
    taxon: np.ndarray
    prior: np.ndarray
    genus: np.ndarray  # into `genera`
    genera: pa.Array  # in lower case
    species_rows: np.ndarray  # sorted: the taxonomy's rows whose scientific name is a binomial
    english: np.ndarray  # the sorted keys of English words

    def find(self, batch: Batch, named: Mentions, taxonomy: Taxonomy) -> Mentions:
        """`named` is what the lexicon matched, in text order."""
        short, full = _pairs(batch)
        opener = np.append(named.stop, 0)[positions(named.first, full.first)]
        listed = full[opener > full.epithet]
        spelled = named[positions(named.first, listed.first)]
        others, unmatched = self._unmatched(batch, full[opener <= full.epithet], short, named, taxonomy)

        # "Escherichia coli phage T4" holds the name, but not its taxon.
        whole = spelled.stop == listed.epithet + 1
        antecedents = Mentions.concat(spelled[whole], unmatched)
        keys = np.concatenate([listed.key[whole], others.key])
        at = in_same_document(batch, short.first, short.key, antecedents.first, keys)
        at[at >= 0] = np.where(
            _fits(batch, short.first[at >= 0], antecedents.first[at[at >= 0]]), at[at >= 0], -1
        )
        resolved = antecedents[at[at >= 0]].moved_to(short[at >= 0].spans, Evidence.SPELLED_OUT)
        return Mentions.concat(unmatched, resolved, self._best_known(batch, short[at < 0], named, taxonomy))

    def _best_known(self, batch: Batch, short: Pairs, named: Mentions, taxonomy: Taxonomy) -> Mentions:
        """Abbreviations that their document never spells out."""
        pair, row = self._rows(short)
        first, epithet = short.first[pair], short.epithet[pair]
        genera = self.genera.take(self.genus[row]).to_pylist()
        fits = np.array(list(map(_abbreviates, neighbours(batch, first, 0), genera)), bool)
        openers = batch.words.key[batch.word[named.first]]
        genus_named = in_same_document(batch, first, string_keys(genera), named.first, openers) >= 0

        dotted = epithet == first + 2
        lower_case = batch.words.kind[batch.word[epithet]] == LOWER
        latin = ~self._are_english(batch, epithet)
        letter = batch.words.length[batch.word[first]] == 1
        trusted = dotted & lower_case & latin & letter
        trusted |= (genus_named | (self.prior[row] >= WELL_KNOWN)) & (latin | lower_case & (dotted | letter))
        evidence = np.where(genus_named, Evidence.GENUS_NAMED, Evidence.BEST_KNOWN)
        evidence[~trusted] = Evidence.DOUBTFUL
        prior = self.prior[row] + SUPPORT * genus_named
        found = Candidates(short.spans, pair[fits], self.taxon[row[fits]], evidence[fits], prior[fits])
        return found.choose(taxonomy)

    def _unmatched(
        self, batch: Batch, full: Pairs, short: Pairs, named: Mentions, taxonomy: Taxonomy
    ) -> tuple[Pairs, Mentions]:
        """The pairs that are species all the same: misspelt ones, and those that the taxonomy lacks."""
        full = full[batch.words.kind[batch.word[full.epithet]] == LOWER]
        taxon = np.append(np.where(named.are_rows, named.taxon, NO_TAXON), NO_TAXON)[
            positions(named.first, full.first)
        ]
        latin_name = np.append(named.rest_on(Evidence.UNINOMIAL, Evidence.DOUBTFUL), False)
        is_genus = latin_name[positions(named.first, full.first)] & (taxonomy.levels(taxon) == Level.GENUS)
        latin = ~self._are_english(batch, full.first), ~self._are_english(batch, full.epithet)
        abbreviated = in_same_document(batch, full.first, full.key, short.first, short.key) >= 0
        plausible = np.flatnonzero(is_genus & (latin[1] | abbreviated) | latin[0] & (abbreviated | latin[1]))
        full, genus = full[plausible], np.where(is_genus, taxon, NO_TAXON)[plausible]

        words = list(zip(neighbours(batch, full.first, 0), neighbours(batch, full.epithet, 0), strict=True))
        respelled = self._respell(full, words, genus, taxonomy)
        shaped = np.array(
            [bool(_LATIN_ENDING.fullmatch(e)) and not _NOT_EPITHETS.fullmatch(e) for _, e in words], bool
        )
        announced = np.array([word in ("sp", "gen") for word in neighbours(batch, full.epithet, 1)], bool)
        new = (
            announced | abbreviated[plausible] & (shaped | latin[1][plausible]) | shaped & (genus != NO_TAXON)
        )
        mentions = Mentions.of(full.spans, np.where(respelled, respelled, genus), Evidence.RESPELLED)
        mentions = mentions.marked((respelled == NO_TAXON) | announced, Evidence.UNLISTED)
        mentions.taxon[announced] = genus[announced]
        kept = new | (respelled != NO_TAXON)
        return full[kept], mentions[kept]

    def _respell(
        self, full: Pairs, words: list[tuple[str, str]], genus: np.ndarray, taxonomy: Taxonomy
    ) -> np.ndarray:
        """The species meant by a name with a slip in its genus or in its epithet, or no taxon."""
        species = np.full(len(words), NO_TAXON)
        pair, row = self._rows(full)
        written = [words[at][0] for at in pair.tolist()]
        similarity = np.array(list(map(fuzz.ratio, written, self.genera.take(self.genus[row]).to_pylist())))
        close = np.flatnonzero(similarity >= MIN_GENUS_SIMILARITY)
        close = close[np.argsort(similarity[close], kind="stable")]
        species[pair[close]] = self.taxon[row[close]]
        for at in np.flatnonzero((species == NO_TAXON) & (genus != NO_TAXON)).tolist():
            species[at] = self._nearest_in_genus(words[at], genus[at], taxonomy)
        return species

    def _nearest_in_genus(self, words: tuple[str, str], genus: int, taxonomy: Taxonomy) -> int:
        first = taxonomy.rows(genus)
        rows = self.species_rows[
            slice(*np.searchsorted(self.species_rows, [first, first + taxonomy.sizes(genus)]))
        ]
        slips = 2 if len(words[1]) >= 9 else 1
        names = taxonomy.names.take(rows).to_pylist()
        match = process.extractOne(
            " ".join(words).capitalize(), names, scorer=OSA.distance, score_cutoff=slips
        )
        return taxonomy.ids[rows[match[2]]] if match else NO_TAXON

    def _rows(self, pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
        return ranges(np.searchsorted(self.keys, pairs.key), np.searchsorted(self.keys, pairs.key, "right"))

    def _are_english(self, batch: Batch, tokens: np.ndarray) -> np.ndarray:
        words, word = np.unique(batch.word[tokens], return_inverse=True)
        return (positions(self.english, batch.words.key[words]) >= 0)[word]


def _pairs(batch: Batch) -> tuple[Pairs, Pairs]:
    """Those like "E. coli", "E coli" or "Staph. aureus", and those like "Escherichia coli"."""
    words, word = batch.words, batch.word
    opens = words.capitalised & ((words.kind == LETTER) | (words.length == 1))
    first = np.flatnonzero(opens[word[:-1]])
    dotted = (words.initial[word[first + 1]] == ord(".")) & ~batch.spaced[first + 1]
    epithet = np.minimum(first + 1 + dotted, len(word) - 1)
    could_end = (words.kind & LOWER > 0) & (words.length > 2)
    kept = could_end[word[epithet]] & (batch.doc[first] == batch.doc[epithet])
    kept &= ~batch.joined[first] & ~batch.joined[epithet + 1]
    first, epithet, dotted = first[kept], epithet[kept], dotted[kept]
    pairs = Pairs(first, epithet, abbreviation_keys(words.initial[word[first]], words.key[word[epithet]]))
    length = words.length[word[first]]
    return pairs[(length == 1) | dotted & (length <= MAX_ABBREVIATION)], pairs[~dotted & (length > 2)]


def _fits(batch: Batch, short: np.ndarray, full: np.ndarray) -> np.ndarray:
    return np.array(list(map(_abbreviates, neighbours(batch, short, 0), neighbours(batch, full, 0))), bool)


def _abbreviates(short: str, genus: str) -> bool:
    """Whether the letters come in this order in the genus, as "lb" does in "lactobacillus"."""
    return len(short) == 1 or LCSseq.similarity(short, genus) == len(short)
