"""The joint gene and organism scorer: one forest over (sense, gene) pairs of every species.

The paper shares some features between organisms. Here all are shared: none says which species a pair is of,
only how the document stands to that species. So a species without examples is served like the rest.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from normspark.arrays import positions
from normspark.genes.candidates import Candidates, find_candidates
from normspark.genes.cues import FOREIGN_HOST, FOREIGN_MICROBE, NO_ORGANISM
from normspark.genes.lexicon import Kind, Lexicon, letter_case
from normspark.genes.matching import LearnedNames
from normspark.genes.senses import Scored, Senses
from normspark.genes.tally import Groups, Tally, matrix, pair_keys
from normspark.genes.variants import Route
from normspark.kernel import kernel
from normspark.learning.forest import Forest
from normspark.taxa.model import Cue

Features = dict[str, np.ndarray]

_MICROBIAL = re.compile(r"[A-Za-z][a-z]{2}[A-Z]{1,5}\d?")  # recA, RecA, lacZYA
_SPECIES_PREFIX = re.compile(r"(?:[a-z]|[A-Z][a-z])[A-Z]")
_COMPARED = "other_names", "overlap", "learned_share", "likeness", "hits"


@dataclass(frozen=True, eq=False)
class JointScorer:
    learned: LearnedNames
    species_shares: dict[int, float]  # of the annotated genes
    forest: Forest

    def score(self, senses: Senses, lexicon: Lexicon) -> Scored:
        pairs = find_candidates(senses, lexicon, self.learned, self.species_shares)
        chance = self.forest.probability(matrix(describe_pairs(senses, pairs, lexicon, self.species_shares)))
        route = np.where(
            pairs.evidence["route"] > pairs.evidence["partner_route"], Route.NONE, pairs.evidence["route"]
        )
        return Scored(pairs.sense, pairs.gene, route, chance)


def describe_pairs(
    senses: Senses, pairs: Candidates, lexicon: Lexicon, species_shares: Mapping[int, float]
) -> Features:
    features = {key: column[pairs.sense] for key, column in _name(senses, pairs).items()} | pairs.evidence
    features |= _gene(senses, pairs, lexicon, features)
    return features | _organism(senses, pairs, lexicon, features, species_shares)


def _name(senses: Senses, pairs: Candidates) -> Features:
    """Whether the sense is a gene at all."""
    mentions, spotted = senses.groups, senses.spotted
    shapes = [(len(text), letter_case(text), bool(_MICROBIAL.fullmatch(text))) for text in pairs.texts]
    length, case, microbial = np.array(shapes, np.int64).reshape(-1, 3).T
    return {
        "best_chance": mentions.maxima(spotted.chance),
        "mean_chance": mentions.totals(spotted.chance) / mentions.totals(),
        "family_chance": mentions.totals(spotted.family) / mentions.totals(),
        "mentions": mentions.totals(),
        "length": length,
        "case": case,
        "microbial": microbial,
        "has_partner": pairs.has_partner,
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
    }
    compared = {"agreed": agreed * 1.0, **{key: (known | features)[key] for key in _COMPARED}}
    return features | {f"{key}_behind": rivals.max(column) - column for key, column in compared.items()}


def _organism(
    senses: Senses, pairs: Candidates, lexicon: Lexicon, known: Features, shares: Mapping[int, float]
) -> Features:
    """Whether the gene's species is the one meant, and how strongly organisms with no lexicon compete."""
    batch, cues, sense = senses.batch, senses.cues, pairs.sense
    doc, species, group = (
        senses.doc[sense],
        lexicon.genes.species[pairs.gene],
        lexicon.genes.group[pairs.gene],
    )
    orthologues, same_gene = Groups(sense, group), Groups(doc, pairs.gene)
    sentence = batch.sentence[cues.spans.first] - batch.sentence[batch.doc_first[cues.doc]]
    is_first = np.diff(cues.doc, prepend=-1) != 0
    counted = (
        np.ones(len(cues.doc)),
        sentence == 0,
        is_first,
        cues.kind == Cue.WORD,
        cues.kind == Cue.CELL_LINE,
    )
    in_document = Tally.count(pair_keys(cues.doc, cues.organism), *counted)
    mention, cue, distance = cues.nearby(batch, senses.spotted.spans)
    sides = np.maximum(1 / distance, 0), np.maximum(-1 / distance, 0)
    in_sentence = Tally.count(pair_keys(senses.groups.of[mention], cues.organism[cue]), *sides)
    all_cues = np.bincount(cues.doc, minlength=len(batch))[doc]
    modifier = np.append(cues.organism, NO_ORGANISM)[senses.modifier][sense]

    features = {"all_cues": all_cues, "modifier": np.where(modifier > 0, 1 + (modifier == species), modifier)}
    for name, organism in (("host", FOREIGN_HOST), ("microbe", FOREIGN_MICROBE)):
        count, title, *_ = in_document[pair_keys(doc, np.full(len(doc), organism))]
        near = in_sentence[pair_keys(sense, np.full(len(doc), organism))].sum(axis=0) / known["mentions"]
        features |= {f"{name}_share": count / (all_cues + 0.5), f"{name}_title": title, f"{name}_near": near}

    count, title, first, words, lines = in_document[pair_keys(doc, species)]
    before, after = in_sentence[pair_keys(sense, species)]
    distinct, which = np.unique(species, return_inverse=True)
    follows_case = (known["case"] == lexicon.genes.symbol_case[pairs.gene]) & (
        known["gene_kind"] == Kind.SYMBOL
    )
    # Each name that is spelled as in some species and not in others is a vote for those.
    votes = (
        known["gene_spelled"]
        * known["best_chance"]
        * (known["fame_behind"] <= 0)
        * (known["gene_kind"] == Kind.SYMBOL)
    )
    compared = {
        "cue_share": count / (all_cues + 0.5),
        "cue_title": title,
        "cue_near": (before + after) / known["mentions"],
        "gene_cue_near": same_gene.sum(before + after) / same_gene.sum(known["mentions"]),
        "gene_modified": same_gene.max(modifier == species) * 1.0,
        "species_share": np.array([shares.get(each, 0) for each in distinct.tolist()])[which],
        "follows_case": same_gene.max(follows_case) * 1.0,
        "spelling_votes": Groups(doc, species).sum(votes),
        "species_names": Groups(doc, species).sum(
            (known["gene_route"] <= Route.AFFIX) / Groups(sense, species).sum()
        ),
    }
    features |= compared | {
        f"{key}_behind": orthologues.max(column) - column for key, column in compared.items()
    }
    return features | {
        "cue_count": count,
        "cue_first": first,
        "cue_words": words,
        "cue_lines": lines,
        "cue_before": before / known["mentions"],
        "prefix": _prefix_agreement(senses, pairs, species),
    }


def _prefix_agreement(senses: Senses, pairs: Candidates, species: np.ndarray) -> np.ndarray:
    """1 where the name opens like a word for the species, as hTERT and AtPIN1 do; -1 for another prefix."""
    batch, cues = senses.batch, senses.cues
    lower = batch.words.initial | 0x20
    cue_initials = pair_keys(cues.doc, cues.organism, lower[batch.word[cues.spans.first]])
    initials = pair_keys(senses.doc[pairs.sense], species, lower[batch.word[senses.spans.first]][pairs.sense])
    prefixed = np.array([bool(_SPECIES_PREFIX.match(text)) for text in pairs.texts], bool)
    return prefixed[pairs.sense] * np.where(np.isin(initials, cue_initials), 1, -1)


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
    """For each pair, the weight of the words of the group's names that its document has. `order` is by document."""
    overlap, seen_in = np.zeros(len(doc)), np.full(len(weights) + 1, -1, np.int32)
    for at in range(len(order)):
        pair = order[at]
        if at == 0 or doc[pair] != doc[order[at - 1]]:
            for token in range(doc_first[doc[pair]], doc_first[doc[pair] + 1]):
                seen_in[token_word[token]] = doc[pair]
        for item in range(offsets[group[pair]], offsets[group[pair] + 1]):
            overlap[pair] += weights[words[item]] * (seen_in[words[item]] == doc[pair])
    return overlap
