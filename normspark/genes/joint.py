"""The joint gene and organism scorer: P(gene, organism) = P(group of orthologues) · P(species | that group).

The paper shares some features between organisms. Here all are shared: they say how common a species is
and how the document stands to it, never which it is. So a species without examples is served like the rest.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from normspark.genes.candidates import USUAL_SHARE, Candidates, find_candidates
from normspark.genes.gene_features import describe_genes
from normspark.genes.lexicon import Kind, Lexicon
from normspark.genes.matching import LearnedNames
from normspark.genes.organism_features import describe_organisms
from normspark.genes.senses import Scored, Senses
from normspark.genes.tally import Features, matrix
from normspark.genes.variants import Route
from normspark.groups import Groups
from normspark.learning.forest import Forest

_ALSO_FOR_GENES = (
    "cue_share all_cues microbe_share host_share modifier species_share spelling_votes species_names "
    "DISCOVERY TUMOUR CLINIC"
)
_ALSO_FOR_ORGANISMS = (
    "gene_route gene_kind gene_spelled spelled case microbial fame name_count coding mentions first_sentence "
    "band learned_documents enzyme"
)


@dataclass(frozen=True)
class Described:
    """Candidate pairs, and their features."""

    pairs: Candidates
    options: Groups  # the pairs of one sense with one group of orthologues
    naming: Features
    organism: Features

    @classmethod
    def of(
        cls, senses: Senses, lexicon: Lexicon, learned: LearnedNames, shares: Mapping[int, float]
    ) -> "Described":
        pairs = find_candidates(senses, lexicon, learned, shares)
        naming = describe_genes(senses, pairs, lexicon)
        options = Groups(pairs.sense, lexicon.genes.group[pairs.gene])
        return cls(pairs, options, naming, describe_organisms(senses, pairs, lexicon, naming, shares))

    @property
    def features(self) -> Features:
        return self.naming | self.organism

    def option_rows(self) -> np.ndarray:
        """An option is described by its most promising pair."""
        features = self.naming | {name: self.organism[name] for name in _ALSO_FOR_GENES.split()}
        return matrix({name: column[self.options.first] for name, column in features.items()})

    def pair_rows(self) -> np.ndarray:
        return matrix(self.organism | {name: self.naming[name] for name in _ALSO_FOR_ORGANISMS.split()})


@dataclass(frozen=True, eq=False)
class JointScorer:
    learned: LearnedNames
    species_shares: dict[int, float]  # of the annotated genes
    is_gene: Forest
    is_organism: Forest

    def score(self, senses: Senses, lexicon: Lexicon) -> Scored:
        described = Described.of(senses, lexicon, self.learned, self.species_shares)
        pairs, features = described.pairs, described.features
        chance = self.is_gene.probability(described.option_rows())[described.options.of]
        organism = self.is_organism.probability(described.pair_rows())
        chance *= _by_symbol(organism, features, described.options) * ~_is_namesake(features)
        route = np.where(features["route"] > features["partner_route"], Route.NONE, features["route"])
        return Scored(pairs.sense, pairs.member, pairs.gene, route, chance)


def _by_symbol(chance: np.ndarray, features: Features, options: Groups) -> np.ndarray:
    """With no cue, a symbol that only one usual species has, as the mouse has Trp53, tells the species.

    Corpora have too few such documents for the forest to learn it.
    """
    is_symbol = (features["gene_kind"] == Kind.SYMBOL) & (features["species_share"] >= USUAL_SHARE)
    tells = is_symbol & features["gene_spelled"] & (options.sum(is_symbol) == 1) & (features["all_cues"] == 0)
    return np.where(options.max(tells), tells * options.max(chance), chance)


def _is_namesake(features: Features) -> np.ndarray:
    """Pairs such as recA and human RAD51, which are ruled out whatever the examples taught."""
    attested = features["spelled"] | (features["learned_documents"] > 0)
    microbe, uncued = features["microbe_share"] > 0, features["all_cues"] == 0
    official = (features["gene_kind"] == Kind.SYMBOL) & (uncued | (features["cue_count"] > 0))
    return (features["microbial"] > 0) & (microbe | uncued) & ~attested & ~official
