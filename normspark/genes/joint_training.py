"""Training the joint scorer, on annotated examples and on made-up ones for organisms that have no lexicon."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from normspark.genes.acronyms import Acronyms, in_batches
from normspark.genes.candidates import USUAL_SHARE
from normspark.genes.cues import Cues
from normspark.genes.examples import FOLDS, Examples
from normspark.genes.joint import Described, JointScorer
from normspark.genes.keys import KEY, KeyIndex, compact_key, parts
from normspark.genes.lexicon import LOWER_CASE, Genes, Lexicon
from normspark.genes.lexicon_building import without_species
from normspark.genes.matching import LearnedNames
from normspark.genes.model import FAMILY, GENE
from normspark.genes.senses import Senses
from normspark.genes.spotter import Spotted, Spotter
from normspark.genes.spotter_training import Rows
from normspark.genes.tally import Features, Tally
from normspark.genes.variants import Route
from normspark.groups import Groups
from normspark.learning.forest import Forest, train_forest
from normspark.taxa.model import TaxonModel

_GENES_PER_NAME = 12
_USUAL_NAMES = 10
_UNCUED_WEIGHT = 0.15
_HIDDEN_SPECIES = 8
_HIDDEN_WEIGHT = 0.5
_PLAIN_TEXTS = 12_000
_ACRONYM_WEIGHT = 0.5
_MICROBE_WEIGHT = 0.1
_WELL_STUDIED = np.log(30)  # papers
_CHANCE_OVERLAP = 10  # about two rare words


class Lessons(NamedTuple):
    """Rows for each of the scorer's forests."""

    genes: Rows
    organisms: Rows

    def of_organisms(self) -> "Lessons":
        return self._replace(genes=self.genes.take(np.arange(0)))


@dataclass(frozen=True)
class JointTraining:
    examples: Examples
    spotted: Spotted  # out of fold
    lexicon: Lexicon
    taxa: TaxonModel | None

    @cached_property
    def shares(self) -> dict[int, float]:
        """Each species' share of the annotated (document, gene) pairs, from the largest."""
        mark, gene = self.examples.links(self.lexicon.genes)
        gene = gene[Groups(self.examples.doc[mark], gene).first]
        species, counts = np.unique(self.lexicon.genes.species[gene], return_counts=True)
        return {int(species[at]): float(counts[at] / len(gene)) for at in np.argsort(-counts, kind="stable")}

    def scorer(self, spotter: Spotter, plain: Sequence[str]) -> JointScorer:
        learned = learn_names(self.examples, self.lexicon.genes, self.examples.has_spans)
        lessons = [lesson for fold in range(FOLDS) for lesson in self.fold_lessons(fold)]
        lessons += self.plain_lessons(plain, spotter, learned)
        return JointScorer(learned, self.shares, *fit_forests(lessons))

    def fold_lessons(self, fold: int) -> Iterator[Lessons]:
        """The fold's pairs, and again with what corpora are short of: no organism named, or a foreign one."""
        examples, genes = self.examples, self.lexicon.genes
        learned = learn_names(examples, genes, examples.has_spans & (examples.fold != fold))
        yield self._lessons(examples.fold == fold, learned, 1.0)
        yield replace(self, taxa=None)._lessons(examples.fold == fold, learned, _UNCUED_WEIGHT).of_organisms()
        mark, gene = examples.links(genes)
        for species in [each for each, share in self.shares.items() if share < USUAL_SHARE][:_HIDDEN_SPECIES]:
            about = np.isin(np.arange(len(examples.fold)), examples.doc[mark[genes.species[gene] == species]])
            hidden = replace(self, lexicon=without_species(self.lexicon, species))
            yield hidden._lessons(about & (examples.fold == fold), learned, _HIDDEN_WEIGHT).of_organisms()

    def _lessons(self, documents: np.ndarray, learned: LearnedNames, weight: float) -> Lessons:
        examples, batch, lexicon, genes = self.examples, self.examples.batch, self.lexicon, self.lexicon.genes
        spotted = self.spotted.take(documents[batch.doc[self.spotted.spans.first]])
        senses = Senses.of(batch, spotted, Cues.find(batch, self.taxa, lexicon.species))
        described = Described.of(senses, lexicon, learned, self.shares)
        sense, gene, first = described.pairs.sense, described.pairs.gene, described.options.first
        right_gene, right_group = (
            examples.share_right(senses, sense, gene, genes, as_group) >= 0.5 for as_group in (False, True)
        )
        # A document's pairs rise and fall together, so one with many names must not outvote the rest.
        weights = weight * np.sqrt(_USUAL_NAMES / Groups(senses.doc).sum()[sense])
        return Lessons(
            Rows(described.option_rows(), right_group[first], weights[first]),
            Rows(described.pair_rows(), right_gene, weights).take(right_group),
        )

    def plain_lessons(
        self, plain: Sequence[str], spotter: Spotter, learned: LearnedNames
    ) -> Iterator[Lessons]:
        """Wrong pairs of two kinds that annotated corpora lack: other acronyms, and microbes' own genes."""
        for texts in in_batches(plain[:_PLAIN_TEXTS]):
            acronyms = Acronyms(texts, self.lexicon.gazetteer, spotter.tagger)
            batch, spotted = acronyms.scan.batch, spotter.find(acronyms.scan)
            senses = Senses.of(batch, spotted, Cues.find(batch, self.taxa, self.lexicon.species))
            described = Described.of(senses, self.lexicon, learned, self.shares)
            features, sense = described.features, described.pairs.sense
            is_other = (acronyms.labels(batch, senses.spans) == 0)[sense]
            is_other &= (features["best_partner_route"] == Route.NONE) & (
                features["overlap"] < _CHANCE_OVERLAP
            )
            yield Lessons(
                _wrong(described.option_rows()[is_other[described.options.first]], _ACRONYM_WEIGHT),
                _wrong(described.pair_rows()[_is_the_microbes(features, Groups(sense))], _MICROBE_WEIGHT),
            )


def _wrong(features: np.ndarray, weight: float) -> Rows:
    return Rows(features, np.zeros(len(features), bool), np.full(len(features), weight))


def _is_the_microbes(features: Features, sense: Groups) -> np.ndarray:
    """The text is on microbes, and the name is an enzyme, or no known gene of a host."""
    is_symbol = features["spelled"] & (features["case"] != LOWER_CASE) & (features["fame"] >= _WELL_STUDIED)
    is_known = sense.max((is_symbol | (features["learned_documents"] >= 2)) & (features["route_behind"] == 0))
    unclaimed = (features["cue_count"] == 0) | (features["microbial"] > 0) & ~features["gene_spelled"]
    is_enzyme = (features["enzyme"] > 0) & (features["gene_cue_near"] == 0)
    on_microbes = (features["microbe_share"] >= 0.5) & (features["microbe_title"] > 0)
    return on_microbes & (unclaimed & ~is_known | is_enzyme)


def fit_forests(lessons: Sequence[Lessons]) -> tuple[Forest, Forest]:
    genes, organisms = (Rows.concat(*rows) for rows in zip(*lessons, strict=True))
    return (
        train_forest(*genes, trees=250, depth=6, rate=0.05, l2=10, feature_share=0.25),
        train_forest(*organisms, trees=150, depth=5, rate=0.06, l2=10, feature_share=0.25, min_leaf=40),
    )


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
