"""Whether a sense names a gene at all, and which group of orthologues."""

import re

import numpy as np

from normspark.arrays import positions, ranges
from normspark.genes.candidates import Candidates
from normspark.genes.lexicon import Kind, Lexicon, band_code, letter_case
from normspark.genes.senses import Senses
from normspark.genes.tally import Features, Tally, shortfalls
from normspark.genes.variants import Route
from normspark.groups import Groups, pair_keys
from normspark.kernel import kernel
from normspark.text.batch import Batch
from normspark.text.spans import Spans

_MICROBIAL = re.compile(r"[A-Za-z][a-z]{2}[A-Z]{1,5}\d?")  # recA, RecA, lacZYA
_ENZYME = re.compile(r"(?<!kin)ases?$")  # of kinds that microbes have too, such as catalase
_NEIGHBOURS = 8  # candidates on each side, which keeps the work linear
_COMPARED = "other_names", "overlap", "learned_share", "likeness", "hits", "band", "name_count", "affinity"


def describe_genes(senses: Senses, pairs: Candidates, lexicon: Lexicon) -> Features:
    features = {key: column[pairs.sense] for key, column in _name(senses, pairs).items()} | pairs.evidence
    return features | _gene(senses, pairs, lexicon, features)


def _name(senses: Senses, pairs: Candidates) -> Features:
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
    """Mostly, how each candidate stands beside its rivals."""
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
        "affinity": _affinity(doc, group, in_document, pairs.sense, is_closest, orthologues.affinity),
        "band": in_document.max(np.isin(pair_keys(doc, lexicon.genes.band[pairs.gene]), _bands(batch))) * 1.0,
    }
    compared = {"agreed": agreed * 1.0, **{key: (known | features)[key] for key in _COMPARED}}
    return features | shortfalls(rivals, compared)


def _affinity(
    doc: np.ndarray,
    group: np.ndarray,
    genes: Groups,
    sense: np.ndarray,
    is_closest: np.ndarray,
    affinity: Tally,
) -> np.ndarray:
    """How far each candidate is studied together with the closest ones of the document's other names."""
    order = np.argsort(doc[genes.first], kind="stable")
    doc, group, sense = (column[genes.first[order]] for column in (doc, group, sense))
    others = np.flatnonzero(genes.maxima(is_closest)[order])
    place = np.searchsorted(others, np.arange(len(doc)))
    first, stop = np.searchsorted(doc[others], doc), np.searchsorted(doc[others], doc, "right")
    one, other = ranges(np.maximum(first, place - _NEIGHBOURS), np.minimum(stop, place + _NEIGHBOURS))
    other = others[other]
    low, high = np.minimum(group[one], group[other]), np.maximum(group[one], group[other])
    together = affinity[pair_keys(low, high)][0] * (sense[one] != sense[other])
    return np.bincount(order[one], together, len(order))[genes.of]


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
