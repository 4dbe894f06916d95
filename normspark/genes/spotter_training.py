"""Training the spotter. Each stage learns from what the one before says of documents that it has not seen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from normspark.embeddings.vectors import WordVectors
from normspark.formats.bc2gm import ALTERNATIVE
from normspark.genes.acronyms import Acronyms, count_definitions, in_batches
from normspark.genes.examples import FOLDS, TAGGER_ONLY, Examples
from normspark.genes.lexicon import Gazetteer
from normspark.genes.model import FAMILY, GENE
from normspark.genes.proposals import SLACK, Scan, describe, propose
from normspark.genes.spotter import Spotted, Spotter, experience
from normspark.genes.tally import Tally, matrix
from normspark.groups import Groups
from normspark.learning.forest import Forest, train_forest
from normspark.learning.mira import train_tagger
from normspark.learning.tagger import Tagged, Tagger
from normspark.text.batch import Batch
from normspark.text.spans import Spans

_ACRONYM_SHARE = 0.15  # of the plain texts, those that become examples; the rest are counted
_ACRONYM_WEIGHT = 0.3


class Rows(NamedTuple):
    features: np.ndarray
    right: np.ndarray
    weight: np.ndarray

    @classmethod
    def concat(cls, *parts: "Rows") -> "Rows":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, rows: np.ndarray) -> "Rows":
        return Rows(*(column[rows] for column in self))


def fit_tagger(
    examples: Examples,
    scan: Scan,
    vectors: WordVectors | None,
    without: int | None = None,
    miss_cost: float = 1.0,
) -> Tagger:
    """A tagger of genes and families alike, from every fold but one."""
    spans = examples.spans[(examples.type != ALTERNATIVE) & examples.has_spans[examples.doc]]
    documents = examples.has_spans & (examples.fold != without)
    return train_tagger(examples.batch, spans, scan.cues, vectors, documents=documents, miss_cost=miss_cost)


def tag_out_of_fold(
    examples: Examples, scan: Scan, vectors: WordVectors | None, miss_cost: float = 1.0
) -> Tagged:
    parts = []
    for fold in range(FOLDS):
        spans, margin = fit_tagger(examples, scan, vectors, fold, miss_cost).tag(
            examples.batch, scan.cues, SLACK
        )
        held_out = examples.fold[examples.batch.doc[spans.first]] == fold
        parts.append((spans[held_out], margin[held_out]))
    spans, margins = zip(*parts, strict=True)
    return Tagged(Spans.concat(*spans), np.concatenate(margins))


def train_spotter(
    examples: Examples, gazetteer: Gazetteer, vectors: WordVectors | None, plain: Sequence[str] = ()
) -> tuple[Spotter, Spotted]:
    """The spotter, and what it finds in each example when it has not learnt from that example."""
    batch, scan = examples.batch, Scan(examples.batch, gazetteer)
    tagger = fit_tagger(examples, scan, vectors)
    proposed = propose(scan, tag_out_of_fold(examples, scan, vectors))
    kept = examples.fold[batch.doc[proposed.spans.first]] != TAGGER_ONLY
    proposed = Tagged(proposed.spans[kept], proposed.margin[kept])
    spans, doc = proposed.spans, batch.doc[proposed.spans.first]
    fold, usable, names = examples.fold[doc], examples.has_spans[doc], batch.keys(spans, "compact")
    is_gene, is_family = examples.is_marked(spans, GENE, ALTERNATIVE), examples.is_marked(spans, FAMILY)

    def count_marks(counted: np.ndarray) -> Tally:
        per_document = counted / Groups(doc, names).sum()
        return Tally.count(names, per_document, per_document * is_gene, per_document * is_family)

    marks = np.zeros((3, len(spans)), np.float32)
    for each in range(FOLDS):
        marks[:, fold == each] = count_marks(usable & (fold != each))[names[fold == each]]
    split = int(len(plain) * _ACRONYM_SHARE)
    marked, definitions = count_marks(usable), count_definitions(plain[split:], gazetteer, tagger)
    features = describe(scan, proposed, tagger.extractor.classes) | experience(
        batch, spans, marks, definitions
    )
    name_rows = Rows(matrix(features), is_gene | is_family, np.ones(len(spans)))
    family_rows = name_rows._replace(right=is_family)
    acronyms = list(_acronym_rows(plain[:split], gazetteer, tagger, marked, definitions))

    def fit_forests(learnt: np.ndarray) -> tuple[Forest, Forest]:
        return (
            train_forest(
                *Rows.concat(name_rows.take(learnt), *acronyms), trees=120, depth=6, rate=0.1, l2=10
            ),
            train_forest(*family_rows.take(learnt & name_rows.right), trees=60, depth=5, rate=0.12, l2=10),
        )

    chances = np.zeros((2, len(spans)))
    for each in range(FOLDS):
        held_out = name_rows.features[fold == each]
        chances[:, fold == each] = [
            forest.probability(held_out) for forest in fit_forests(usable & (fold != each))
        ]
    return Spotter(tagger, marked, definitions, *fit_forests(usable)), Spotted(spans, *chances).best(features)


def _acronym_rows(
    texts: Sequence[str], gazetteer: Gazetteer, tagger: Tagger, marked: Tally, definitions: Tally
) -> Iterator[Rows]:
    """Acronyms and bacterial genes in plain texts, which corpora hardly have. Half keep their definitions."""
    for some in in_batches(texts):
        acronyms = Acronyms(some, gazetteer, tagger)
        mixed = list(some)
        mixed[::2] = acronyms.undefined()[::2]
        scan = Scan(Batch(mixed), gazetteer)
        proposed = propose(scan, tagger.tag(scan.batch, scan.cues, SLACK))
        batch, spans = scan.batch, proposed.spans
        features = describe(scan, proposed, tagger.extractor.classes)
        features |= experience(batch, spans, marked[batch.keys(spans, "compact")], definitions)
        is_bacterial = features["bacterial"]
        label = np.where(is_bacterial, 1, acronyms.labels(batch, spans))
        # Inside a longer name, as the "TNF" of "TNF receptor", a gene's short form is no mention.
        known = (label == 0) | (label == 1) & (features["longer_around"] == 0) | is_bacterial
        yield Rows(matrix(features), label == 1, _ACRONYM_WEIGHT / np.sqrt(features["occurrences"])).take(
            known
        )
