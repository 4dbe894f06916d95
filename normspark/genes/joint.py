"""The joint gene and organism scorer: P(gene, organism) = P(group of orthologues) · P(species | that group).

The paper shares some features between organisms. Here all are shared: they say how common a species is
and how the document stands to it, never which it is. So a species without examples is served like the rest.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from normspark.arrays import positions
from normspark.genes.candidates import Candidates, find_candidates
from normspark.genes.lexicon import Kind, Lexicon, band_code, letter_case
from normspark.genes.matching import LearnedNames
from normspark.genes.organism_features import describe_organisms
from normspark.genes.senses import Scored, Senses
from normspark.genes.tally import Features, Groups, matrix, pair_keys
from normspark.genes.variants import Route
from normspark.kernel import kernel
from normspark.learning.forest import Forest
from normspark.text.batch import Batch
from normspark.text.spans import Spans

_MICROBIAL = re.compile(r"[A-Za-z][a-z]{2}[A-Z]{1,5}\d?")  # recA, RecA, lacZYA
_ENZYME = re.compile(r"(?<!kin)ases?$")  # of kinds that microbes have too, such as catalase
_ALSO_FOR_GENES = (
    "cue_share all_cues microbe_share host_share modifier species_share spelling_votes species_names "
    "DISCOVERY TUMOUR CLINIC"
)
_ALSO_FOR_ORGANISMS = (
    "gene_route gene_kind gene_spelled spelled case microbial fame name_count coding mentions first_sentence "
    "band learned_documents enzyme"
)
_COMPARED = "other_names", "overlap", "learned_share", "likeness", "hits", "band", "name_count"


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
        naming = {key: column[pairs.sense] for key, column in _name(senses, pairs).items()} | pairs.evidence
        naming |= _gene(senses, pairs, lexicon, naming)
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
        chance *= self.is_organism.probability(described.pair_rows()) * ~is_namesake(features)
        route = np.where(features["route"] > features["partner_route"], Route.NONE, features["route"])
        return Scored(pairs.sense, pairs.member, pairs.gene, route, chance)


def is_namesake(features: Features) -> np.ndarray:
    """Pairs such as recA and human RAD51 in a paper on a microbe, ruled out whatever the examples taught."""
    attested = features["spelled"] | (features["learned_documents"] > 0)
    official = (features["gene_kind"] == Kind.SYMBOL) & (features["cue_count"] > 0)
    return (features["microbial"] > 0) & (features["microbe_share"] > 0) & ~attested & ~official


def _name(senses: Senses, pairs: Candidates) -> Features:
    """Whether the sense is a gene at all."""
    batch, spans, mentions, spotted = senses.batch, senses.spans, senses.groups, senses.spotted
    shapes = [
        (len(text), letter_case(text), bool(_MICROBIAL.fullmatch(text)), bool(_ENZYME.search(text)))
        for text in pairs.texts
    ]
    length, case, microbial, enzyme = np.array(shapes, np.int64).reshape(-1, 4).T
    return {
        "best_chance": mentions.maxima(spotted.chance),
        "mean_chance": mentions.totals(spotted.chance) / mentions.totals(),
        "family_chance": mentions.totals(spotted.family) / mentions.totals(),
        "mentions": mentions.totals(),
        "length": length,
        "case": case,
        "microbial": microbial,
        "enzyme": enzyme,
        "first_sentence": batch.sentence[spans.first] - batch.sentence[batch.doc_first[senses.doc]],
        "has_partner": pairs.has_partner,
        "is_defined": batch.abbreviations.definition(spans) >= 0,
    }


def _gene(senses: Senses, pairs: Candidates, lexicon: Lexicon, known: Features) -> Features:
    """Which group of orthologues the sense names: mostly, how each stands beside its rivals."""
    batch, orthologues = senses.batch, lexicon.orthologues
    doc, group = senses.doc[pairs.sense], lexicon.genes.group[pairs.gene]
    rivals, in_document = Groups(pairs.sense, pairs.member), Groups(doc, group)
    route = np.where(known["route"] == Route.LEARNED, Route.EXACT, known["route"])
    is_closest = route == -rivals.max(-route)
    fame = orthologues.fame[group]
    agreed = (known["route"] < Route.NONE) & (known["partner_route"] < Route.NONE)

    name = batch.keys(senses.spans, "compact")[pairs.sense]
    per_name = 1 / Groups(doc, group, name).sum()
    support = per_name * known["best_chance"] * (known["route"] <= Route.LEARNED)
    word = positions(orthologues.word_keys, batch.words.key)
    arrays = orthologues.word_offsets, orthologues.words, orthologues.word_weights
    overlap = _overlap(np.argsort(doc), doc, group, batch.doc_first, word[batch.word], *arrays)
    features = {
        "fame": fame,
        "name_count": lexicon.genes.name_count[pairs.gene],
        "coding": lexicon.genes.coding[pairs.gene],
        "is_member": pairs.member > 0,
        "is_composite": Groups(pairs.sense).max(pairs.member) > 0,
        "rivals": rivals.sum(is_closest / Groups(pairs.sense, group).sum()),
        "route_behind": route + rivals.max(-route),
        "fame_behind": rivals.max(fame * is_closest) - fame,
        "kind_behind": known["kind"] + rivals.max(-np.where(is_closest, known["kind"], Kind.NONE)),
        "best_partner_route": -rivals.max(-known["partner_route"]),
        "other_names": in_document.sum(support) - support / per_name,
        "overlap": overlap,
        "band": in_document.max(np.isin(pair_keys(doc, lexicon.genes.band[pairs.gene]), _bands(batch))) * 1.0,
    }
    compared = {"agreed": agreed * 1.0, **{key: (known | features)[key] for key in _COMPARED}}
    return features | rivals.shortfalls(compared)


def _bands(batch: Batch) -> np.ndarray:
    """A key for each chromosome band that each document mentions."""
    arm = np.flatnonzero(batch.words.among(("p", "q"))[batch.word])
    arm = arm[batch.joined[arm] & batch.joined[arm + 1]]
    bands = [band_code(text) for text in batch.texts(Spans.of(arm - 1, arm + 2))]
    return pair_keys(batch.doc[arm], np.array(bands, np.int64))[np.flatnonzero(bands)]


@kernel
def _overlap(
    order: np.ndarray,
    doc: np.ndarray,
    group: np.ndarray,
    doc_first: np.ndarray,
    token_word: np.ndarray,
    offsets: np.ndarray,
    words: np.ndarray,
    weights: np.ndarray,
) -> np.ndarray:
    """The weight of the words that each group's names share with its document. `order` is by document."""
    overlap, seen_in = np.zeros(len(doc)), np.full(len(weights) + 1, -1, np.int32)
    for at in range(len(order)):
        pair = order[at]
        if at == 0 or doc[pair] != doc[order[at - 1]]:
            for token in range(doc_first[doc[pair]], doc_first[doc[pair] + 1]):
                seen_in[token_word[token]] = doc[pair]
        for item in range(offsets[group[pair]], offsets[group[pair] + 1]):
            overlap[pair] += weights[words[item]] * (seen_in[words[item]] == doc[pair])
    return overlap
