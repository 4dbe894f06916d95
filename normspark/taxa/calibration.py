"""How often each kind of evidence is right: a default, moved by what annotated examples show."""

from collections.abc import Sequence

import numpy as np

from normspark.formats.annotated import Document
from normspark.taxa.evidence import Evidence, Mentions
from normspark.taxa.examples import taxon_of
from normspark.taxa.model import TaxonModel
from normspark.taxa.taxonomy import BACTERIA, NO_TAXON, Level, Taxonomy
from normspark.text.batch import Batch

DEFAULT_RELIABILITY = {
    Evidence.SCIENTIFIC_NAME: 0.98,
    Evidence.UNINOMIAL: 0.95,
    Evidence.COMMON_NAME: 0.93,
    Evidence.VERNACULAR: 0.95,
    Evidence.ADJECTIVE: 0.9,
    Evidence.ACRONYM: 0.93,
    Evidence.EXAMPLE: 0.95,
    Evidence.DEFINED_ACRONYM: 0.93,
    Evidence.STRAIN: 0.95,
    Evidence.SPELLED_OUT: 0.98,
    Evidence.GENUS_NAMED: 0.97,
    Evidence.BEST_KNOWN: 0.93,
    Evidence.RESPELLED: 0.8,
    Evidence.UNLISTED: 0.85,
    Evidence.GLOSSED: 0.85,
    Evidence.CONFIRMED: 0.9,
    Evidence.DOUBTFUL: 0.15,
    Evidence.GIVEN_NAME: 0.85,
    Evidence.GENUS: 0.6,
    Evidence.SAME_DESIGNATION: 0.85,
    Evidence.NEAREST: 0.35,
    Evidence.NO_NAME: 0.0,
    Evidence.CUE_WORD: 0.9,
    Evidence.CELL_LINE: 0.9,
    Evidence.BLOCKED: 0.0,
}
DEFAULTS = np.array([DEFAULT_RELIABILITY[evidence] for evidence in Evidence])
DEFAULT_WEIGHT = 50  # a default counts as this many judged names; the corpora are narrower than PubMed


def calibrate(model: TaxonModel, corpora: Sequence[Sequence[Document]]) -> np.ndarray:
    right, expected = DEFAULTS * DEFAULT_WEIGHT, np.full(len(DEFAULTS), float(DEFAULT_WEIGHT))
    for corpus in filter(None, corpora):
        mentions, correct = judge(model, corpus)
        right = right + np.bincount(mentions.evidence, correct, len(DEFAULTS))
        expected = expected + np.bincount(mentions.evidence, mentions.share, len(DEFAULTS))
    return np.minimum(right / expected, 0.99).round(4)


def judge(model: TaxonModel, corpus: Sequence[Document]) -> tuple[Mentions, np.ndarray]:
    """The mentions that a corpus can judge, one for each name in each document, and whether each is right."""
    batch, taxonomy = Batch([document.text for document in corpus]), model.taxonomy
    found = model.mentions(batch)
    # Corpora are picked for having organisms, which says nothing of how often "Cancer" is a crab elsewhere.
    found = found[found.are_rows & ~found.rest_on(Evidence.UNLISTED, Evidence.DOUBTFUL)]
    gold = _gold_by_token(batch, corpus, taxonomy)[found.stop - 1]
    judged = (gold > NO_TAXON) | (gold == NO_TAXON) & _are_marked_kinds(found, gold != NO_TAXON, taxonomy)
    found, gold = found[judged], gold[judged]
    names = np.column_stack([batch.doc[found.first].astype(np.uint64), batch.keys(found.spans, "folded")])
    once = np.unique(names, axis=0, return_index=True)[1]
    # Corpora differ on whether "Listeria" means the genus or the species at hand, so the lineage counts.
    return found[once], taxonomy.are_related(found.taxon, gold)[once]


def _gold_by_token(batch: Batch, corpus: Sequence[Document], taxonomy: Taxonomy) -> np.ndarray:
    """Each token's marked taxon; -1 where the mark has no id that the taxonomy knows."""
    marked = [(doc, each) for doc, document in enumerate(corpus) for each in document.annotations]
    spans = batch.spans([doc for doc, _ in marked], [each.fragments for _, each in marked])
    taxa = taxonomy.current([taxon_of(each) for _, each in marked])
    span, token = spans.tokens()
    gold = np.zeros(len(batch.word), np.int32)
    gold[token] = np.where(taxa == NO_TAXON, -1, taxa)[span]
    return gold


def _are_marked_kinds(found: Mentions, is_marked: np.ndarray, taxonomy: Taxonomy) -> np.ndarray:
    """One corpus marks only species, another only microbes. Silence is a verdict on what it mostly marks."""
    is_species = taxonomy.levels(found.taxon) >= Level.SPECIES
    kind = found.evidence.astype(np.int64) * 4 + is_species * 2 + taxonomy.is_under(found.taxon, BACTERIA)
    return (np.bincount(kind, is_marked) > 0.8 * np.bincount(kind))[kind]
