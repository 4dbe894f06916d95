"""What the rest of a document says about a name that is shared, doubtful or loosely used."""

import numpy as np

from normspark.arrays import positions
from normspark.taxa.evidence import Evidence, Mentions, in_same_document, neighbours
from normspark.taxa.lexicon import SUPPORT, Candidates
from normspark.taxa.taxonomy import Level, Taxonomy
from normspark.text.batch import Batch
from normspark.text.tokens import LETTER

KINSHIP = 5  # steps up the tree within which a common name is lent: from the house mouse to all Muroidea
_RANKS = frozenset(["genus", "genera", "subgenus", "family", "tribe", "phylum"])
_UNNAMED_SPECIES = frozenset(["sp", "spp"])


def choose_in_context(batch: Batch, names: Candidates, species: Mentions, taxonomy: Taxonomy) -> Mentions:
    """Settle the names by the `species` that their documents name in Latin."""
    supported = _has_species_under(batch, names.spans.first[names.span], names.taxon, species, taxonomy)
    chosen = names.choose(taxonomy, SUPPORT * supported)
    chosen = chosen.marked(_are_proper_names(batch, chosen), Evidence.DOUBTFUL)
    chosen = chosen.marked(_are_confirmed(batch, chosen, species, taxonomy), Evidence.CONFIRMED)
    return _apply_glosses(batch, chosen, species, taxonomy)


def _has_species_under(
    batch: Batch, tokens: np.ndarray, taxa: np.ndarray, species: Mentions, taxonomy: Taxonomy
) -> np.ndarray:
    """Descendants are a range of rows, so one sorted list of (document, row) answers for the whole batch."""

    def place(at: np.ndarray, taxon: np.ndarray) -> np.ndarray:
        return (batch.doc[at].astype(np.int64) << 32) + taxonomy.rows(taxon)

    taxa = taxonomy.species(taxa)
    named, first = np.sort(place(species.first, species.taxon)), place(tokens, taxa)
    return np.searchsorted(named, first) < np.searchsorted(named, first + taxonomy.sizes(taxa))


def _are_proper_names(batch: Batch, mentions: Mentions) -> np.ndarray:
    """Common names in a run of capitals, outside the title: "Apple Watch", "Human Development Survey"."""
    first, words = mentions.first, batch.words
    opener = batch.sentence_first[batch.sentence[first]]
    limit = batch.sentence_first[batch.sentence[first] + 1]
    titled = words.capitalised & (words.kind == LETTER) & (words.length > 2)
    before = titled[batch.word[first - 1]] & (first - 1 > opener)
    after = titled[batch.word.take(first + 1, mode="clip")] & (first + 1 < limit)
    in_run = titled[batch.word[first]] & (before | after) & (opener != batch.doc_first[batch.doc[first]])
    return in_run & (mentions.stop == first + 1) & mentions.rest_on(Evidence.COMMON_NAME)


def _are_confirmed(batch: Batch, mentions: Mentions, species: Mentions, taxonomy: Taxonomy) -> np.ndarray:
    """Doubtful names with a species under them, or written as in "genus Cancer" and "Cancer sp."."""
    confirmed = mentions.rest_on(Evidence.DOUBTFUL)
    doubtful = mentions[confirmed]
    around = zip(neighbours(batch, doubtful.first, -1), neighbours(batch, doubtful.stop - 1, 1), strict=True)
    ranked = np.array([before in _RANKS or after in _UNNAMED_SPECIES for before, after in around], bool)
    ranked &= batch.words.capitalised[batch.word[doubtful.first]]
    confirmed[confirmed] = ranked | _has_species_under(
        batch, doubtful.first, doubtful.taxon, species, taxonomy
    )
    return confirmed


def _apply_glosses(batch: Batch, mentions: Mentions, species: Mentions, taxonomy: Taxonomy) -> Mentions:
    """After "white-footed mice (Peromyscus leucopus)", the document's mice are not house mice."""
    rows = np.flatnonzero(mentions.rest_on(Evidence.COMMON_NAME))
    common, species = mentions[rows], species[np.argsort(species.first)]
    bracket = batch.words.initial[batch.word.take(common.stop, mode="clip")] == ord("(")
    at = positions(species.first, common.stop + bracket)
    glossed, gloss = common[at >= 0], species[at[at >= 0]]
    kin = glossed.taxon
    for _ in range(KINSHIP):
        kin = taxonomy.parents(kin)
    lent = taxonomy.is_under(gloss.taxon, kin) & ~taxonomy.are_related(gloss.taxon, glossed.taxon)
    lent &= (batch.doc[gloss.first] == batch.doc[glossed.first]) & (
        taxonomy.levels(glossed.taxon) >= Level.SPECIES
    )
    # A document that also names the usual species in Latin is about both.
    lent &= ~_has_species_under(batch, glossed.first, glossed.taxon, species, taxonomy)
    source = in_same_document(batch, common.first, common.taxon, glossed.first[lent], glossed.taxon[lent])
    moved = gloss[lent][source[source >= 0]].moved_to(common[source >= 0].spans, Evidence.GLOSSED)
    return Mentions.concat(moved, mentions).longest()
