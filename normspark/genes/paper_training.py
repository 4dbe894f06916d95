"""Training the paper's tagger and classifier."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from normspark.embeddings.vectors import WordVectors
from normspark.formats.ontology import read_ontology
from normspark.genes.cues import Cues
from normspark.genes.examples import TAGGER_ONLY, Examples
from normspark.genes.lexicon import Lexicon
from normspark.genes.paper import COLUMNS, PaperScorer, PaperSpotter, Predicates, candidate_pairs, predicates
from normspark.genes.proposals import Scan
from normspark.genes.spotter_training import fit_tagger, tag_out_of_fold
from normspark.learning.linear import Learner, train_calibrated
from normspark.taxa.model import TaxonModel
from normspark.text.names import NameIndex
from normspark.text.spans import Spans

MISS_COST = 2.0  # a missed gene costs the tagger more than a false one, which the classifier can still reject


@dataclass(frozen=True)
class Instances:
    """Pairs of a mention and a candidate gene."""

    doc: np.ndarray
    species: np.ndarray
    right: np.ndarray
    predicates: Predicates

    @classmethod
    def of(
        cls, examples: Examples, spans: Spans, lexicon: Lexicon, taxa: TaxonModel | None, diseases: NameIndex
    ) -> "Instances":
        batch = examples.batch
        pairs, cues = candidate_pairs(batch, spans, lexicon), Cues.find(batch, taxa, lexicon.species)
        return cls(
            batch.doc[spans.first[pairs.text]],
            lexicon.genes.species[pairs.gene],
            examples.is_right(spans[pairs.text], pairs.gene, lexicon.genes),
            predicates(Scan(batch, lexicon.gazetteer), spans, pairs, lexicon, cues, diseases),
        )

    def rows(self, decomposed: bool) -> csr_array:
        pair, column = self.predicates.features(self.species, decomposed)
        return csr_array(
            (np.ones(len(pair)), (pair.astype(np.int32), column)), shape=(len(self.right), COLUMNS)
        )


def tagged_mentions(examples: Examples, lexicon: Lexicon, vectors: WordVectors | None) -> Spans:
    """What the tagger finds in each document that it has not seen: the classifier learns from these."""
    spans, margin = tag_out_of_fold(examples, Scan(examples.batch, lexicon.gazetteer), vectors, MISS_COST)
    spans = spans[(margin >= 0) & (examples.fold[examples.batch.doc[spans.first]] != TAGGER_ONLY)]
    return spans[spans.without_overlaps()]


def disease_names(ontology: Path | None) -> NameIndex:
    concepts = read_ontology(ontology).concepts if ontology else []
    return NameIndex.build([name for concept in concepts for name in concept.names], "singular")


def train_paper(
    examples: Examples,
    lexicon: Lexicon,
    taxa: TaxonModel | None,
    vectors: WordVectors | None,
    diseases: NameIndex,
    learner: Learner,
    decomposed: bool,
) -> tuple[PaperSpotter, PaperScorer]:
    tagger = fit_tagger(examples, Scan(examples.batch, lexicon.gazetteer), vectors, miss_cost=MISS_COST)
    instances = Instances.of(examples, tagged_mentions(examples, lexicon, vectors), lexicon, taxa, diseases)
    classifier = train_calibrated(learner, instances.rows(decomposed), instances.right, instances.doc)
    return PaperSpotter(tagger), PaperScorer(classifier, decomposed, diseases)
