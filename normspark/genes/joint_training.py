"""Training the joint scorer, on annotated examples and on made-up ones for organisms that have no lexicon."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from normspark.genes.acronyms import Acronyms, in_batches
from normspark.genes.candidates import USUAL_SHARE, Candidates, find_candidates
from normspark.genes.cues import Cues
from normspark.genes.examples import FOLDS, Examples
from normspark.genes.joint import JointScorer, describe_pairs
from normspark.genes.keys import KEY, KeyIndex, compact_key, parts
from normspark.genes.lexicon import Genes, Lexicon
from normspark.genes.lexicon_building import without_species
from normspark.genes.matching import LearnedNames
from normspark.genes.model import FAMILY, GENE
from normspark.genes.senses import Senses
from normspark.genes.spotter import Spotted, Spotter
from normspark.genes.spotter_training import Rows
from normspark.genes.tally import Groups, Tally, matrix
from normspark.genes.variants import Route
from normspark.learning.forest import Forest, train_forest
from normspark.taxa.model import TaxonModel

_GENES_PER_NAME = 12
_USUAL_NAMES = 10
_HIDDEN_SPECIES = 8
_HIDDEN_WEIGHT = 0.5
_PLAIN_TEXTS = 12_000
_PLAIN_WEIGHT = 0.3
_CHANCE_OVERLAP = 10  # about two rare words


@dataclass(frozen=True)
class JointTraining:
    examples: Examples
    spotted: Spotted  # out of fold
    lexicon: Lexicon
    taxa: TaxonModel | None

    def scorer(self, spotter: Spotter, plain: Sequence[str]) -> JointScorer:
        shares = species_shares(self.examples, self.lexicon.genes)
        learned = learn_names(self.examples, self.lexicon.genes, self.examples.has_spans)
        rows = [row for fold in range(FOLDS) for row in self.fold_rows(fold, shares)]
        rows += self.plain_rows(plain, spotter, learned, shares)
        return JointScorer(learned, shares, fit_forest(rows))

    def fold_rows(self, fold: int, shares: Mapping[int, float]) -> Iterator[Rows]:
        """The fold's pairs; then those of each rarer species' documents, with that species hidden."""
        examples, genes = self.examples, self.lexicon.genes
        learned = learn_names(examples, genes, examples.has_spans & (examples.fold != fold))
        yield self.pairs(examples.fold == fold, self.lexicon, learned, shares)[2]
        mark, gene = examples.links(genes)
        for species in [each for each, share in shares.items() if share < USUAL_SHARE][:_HIDDEN_SPECIES]:
            about = np.isin(np.arange(len(examples.fold)), examples.doc[mark[genes.species[gene] == species]])
            lexicon = without_species(self.lexicon, species)
            rows = self.pairs(about & (examples.fold == fold), lexicon, learned, shares)[2]
            yield rows._replace(weight=rows.weight * _HIDDEN_WEIGHT)

    def pairs(
        self, documents: np.ndarray, lexicon: Lexicon, learned: LearnedNames, shares: Mapping[int, float]
    ) -> tuple[Senses, Candidates, Rows]:
        batch = self.examples.batch
        spotted = self.spotted.take(documents[batch.doc[self.spotted.spans.first]])
        senses = Senses.of(batch, spotted, Cues.find(batch, self.taxa, lexicon.species))
        pairs = find_candidates(senses, lexicon, learned, shares)
        right = self.examples.share_right(senses, pairs.sense, pairs.gene, lexicon.genes) >= 0.5
        features = matrix(describe_pairs(senses, pairs, lexicon, shares))
        # A document's pairs rise and fall together, so one with many names must not outvote the rest.
        weight = np.sqrt(_USUAL_NAMES / Groups(senses.doc).sum()[pairs.sense])
        return senses, pairs, Rows(features, right, weight)

    def plain_rows(
        self, plain: Sequence[str], spotter: Spotter, learned: LearnedNames, shares: Mapping[int, float]
    ) -> Iterator[Rows]:
        """Wrong pairs of two kinds that annotated corpora lack: microbes' own genes, and other acronyms."""
        for texts in in_batches(plain[:_PLAIN_TEXTS]):
            acronyms = Acronyms(texts, self.lexicon.gazetteer, spotter.tagger)
            batch, spotted = acronyms.scan.batch, spotter.find(acronyms.scan)
            senses = Senses.of(batch, spotted, Cues.find(batch, self.taxa, self.lexicon.species))
            pairs = find_candidates(senses, self.lexicon, learned, shares)
            features = describe_pairs(senses, pairs, self.lexicon, shares)
            is_other = (acronyms.labels(batch, senses.spans) == 0)[pairs.sense] & (
                features["best_partner_route"] == Route.NONE
            )
            wrong = _is_the_microbes(features, Groups(pairs.sense)) | is_other & (
                features["overlap"] < _CHANCE_OVERLAP
            )
            yield Rows(matrix(features), np.zeros(len(wrong), bool), np.full(len(wrong), _PLAIN_WEIGHT)).take(
                wrong
            )


def _is_the_microbes(features: Mapping[str, np.ndarray], sense: Groups) -> np.ndarray:
    """A microbe modifies the name; or the text is mostly on microbes and nothing speaks for a host's gene."""
    is_known = sense.max((features["learned_documents"] >= 2) & (features["route_behind"] == 0))
    unclaimed = (features["cue_count"] == 0) | (features["microbial"] > 0) & ~features["gene_spelled"]
    return (features["modifier"] < 0) | (features["microbe_share"] >= 0.5) & unclaimed & ~is_known


def fit_forest(rows: Sequence[Rows]) -> Forest:
    return train_forest(*Rows.concat(*rows), trees=250, depth=6, rate=0.06, l2=10, feature_share=0.3)


def species_shares(examples: Examples, genes: Genes) -> dict[int, float]:
    """Each species' share of the annotated (document, gene) pairs, from the largest."""
    mark, gene = examples.links(genes)
    species, counts = np.unique(
        genes.species[gene[Groups(examples.doc[mark], gene).first]], return_counts=True
    )
    return {int(species[at]): float(counts[at] / counts.sum()) for at in np.argsort(-counts, kind="stable")}


def learn_names(examples: Examples, genes: Genes, documents: np.ndarray) -> LearnedNames:
    keys = np.array([compact_key(parts(text)) for text in examples.batch.texts(examples.spans)], KEY)
    name, doc = np.unique(keys, return_inverse=True)[1], examples.doc
    counted = documents[doc] & np.isin(examples.type, (GENE, FAMILY))
    with_name = Tally.count(name, counted / Groups(name, doc).sum())

    mark, gene = examples.links(genes)
    once = Groups(name[mark], doc[mark], genes.group[gene]).first
    once = once[documents[doc[mark[once]]]]
    mark, gene = mark[once], gene[once]
    links = Groups(name[mark], genes.group[gene])
    order = np.argsort(-links.totals(), kind="stable")
    mark, gene, counts = mark[links.first][order], gene[links.first][order], links.totals()[order]
    return LearnedNames(
        KeyIndex.build(keys[mark], np.arange(len(mark)), _GENES_PER_NAME),
        genes.ids[gene],
        counts.astype(np.float32),
        (counts / (with_name[name[mark]][0] + 0.5)).astype(np.float32),
    )
