"""The (sense, gene) pairs worth scoring. A name that reaches one gene reaches its orthologues too."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from normspark.arrays import members, positions, run_starts
from normspark.genes.lexicon import Kind, Lexicon
from normspark.genes.matching import Hits, LearnedNames, match
from normspark.genes.senses import Senses
from normspark.genes.tally import Features
from normspark.genes.variants import Route
from normspark.groups import Groups, pair_keys

USUAL_SHARE = (
    0.1  # a species with this share of the annotated genes is considered even where nothing points to it
)
_PAIRS_PER_NAME = 10
_PROMISE_BEHIND = 7.0


@dataclass(frozen=True)
class Candidates:
    """In order of sense."""

    texts: list[str]  # of each sense
    has_partner: np.ndarray  # of each sense
    sense: np.ndarray
    gene: np.ndarray
    member: np.ndarray
    evidence: Features  # how the name and its partner reach the gene and its orthologues


def find_candidates(
    senses: Senses, lexicon: Lexicon, learned: LearnedNames, species_shares: Mapping[int, float]
) -> Candidates:
    partnered, partners = senses.partners()
    names = senses.batch.texts(senses.spans) + senses.batch.texts(partners)
    distinct = {text: at for at, text in enumerate(dict.fromkeys(names))}
    hits = match(list(distinct), lexicon, learned)
    offsets = np.searchsorted(hits.text, np.arange(len(distinct) + 1))
    name, hit = members(offsets, np.array([distinct[text] for text in names], np.int64))
    hits, hit_sense = (
        Hits(*(column[hit] for column in hits)),
        np.append(np.arange(len(senses)), partnered)[name],
    )

    options = Groups(hit_sense, lexicon.genes.group[hits.gene])
    option, item = members(lexicon.orthologues.member_offsets, lexicon.genes.group[hits.gene[options.first]])
    sense, gene = hit_sense[options.first][option], lexicon.orthologues.members[item]
    is_own = name < len(senses)
    evidence = {key: column[option] for key, column in _group_evidence(hits, is_own, options).items()}
    evidence |= _gene_evidence(hits, is_own, pair_keys(hit_sense, hits.gene), pair_keys(sense, gene))
    member = options.maxima(hits.member)[option]

    species = lexicon.genes.species[gene]
    cued = np.isin(pair_keys(senses.doc[sense], species), pair_keys(senses.cues.doc, senses.cues.organism))
    usual = np.isin(species, [each for each, share in species_shares.items() if share >= USUAL_SHARE])
    alone = np.bincount(option, cued | usual)[option] == 0
    is_hit = evidence["gene_route"] < Route.NONE
    possible = np.flatnonzero(
        cued | usual | alone & is_hit | evidence["gene_spelled"] & (evidence["gene_kind"] == 0)
    )
    promise = _promise(evidence, lexicon.orthologues.fame[lexicon.genes.group[gene]], cued)
    kept = possible[_most_promising(sense[possible], member[possible], gene[possible], promise[possible])]
    has_partner = np.bincount(partnered, minlength=len(senses)) > 0
    evidence = {key: column[kept] for key, column in evidence.items()}
    return Candidates(names[: len(senses)], has_partner, sense[kept], gene[kept], member[kept], evidence)


def _group_evidence(hits: Hits, is_own: np.ndarray, options: Groups) -> Features:
    evidence: Features = {}
    for prefix, counted in (("", is_own), ("partner_", ~is_own)):
        route = -options.maxima(-np.where(counted, hits.route, Route.NONE))
        best = counted & (hits.route == route[options.of])
        evidence |= {
            f"{prefix}route": route,
            f"{prefix}kind": -options.maxima(-np.where(best, hits.kind, Kind.NONE)),
            f"{prefix}likeness": options.maxima(hits.likeness * best),
            f"{prefix}learned_share": options.maxima(hits.share * counted),
        }
    return evidence | {
        "spelled": options.maxima(hits.spelled & is_own),
        "hits": options.totals(is_own & (hits.route <= Route.AFFIX)),
        "learned_documents": options.maxima(hits.documents * is_own),
    }


def _gene_evidence(hits: Hits, is_own: np.ndarray, hit_keys: np.ndarray, keys: np.ndarray) -> Features:
    """Of the gene's own names, the one that is met best."""
    order = np.lexsort((hits.kind, ~hits.spelled, hits.route, hit_keys))
    order = order[is_own[order] & (hits.route[order] != Route.LEARNED)]
    hit = np.append(order, -1)[positions(hit_keys[order], keys)]
    return {
        "gene_route": np.append(hits.route, Route.NONE)[hit],
        "gene_kind": np.append(hits.kind, Kind.NONE)[hit],
        "gene_spelled": np.append(hits.spelled, False)[hit],
    }


def _promise(evidence: Features, fame: np.ndarray, cued: np.ndarray) -> np.ndarray:
    """A rough score, only to spare the forest the hopeless pairs."""
    own, partner = (np.minimum(Route.NONE - evidence[key], 5) for key in ("route", "partner_route"))
    official = (evidence["kind"] == Kind.SYMBOL) * 1.0 + (evidence["gene_route"] < Route.NONE)
    return own + partner * 0.7 + official + fame * 0.5 + cued * 2 + evidence["learned_share"] * 4


def _most_promising(
    sense: np.ndarray, member: np.ndarray, gene: np.ndarray, promise: np.ndarray
) -> np.ndarray:
    order = np.lexsort((gene, -promise, member, sense))
    opens = run_starts(sense[order]) | run_starts(member[order])
    best = np.flatnonzero(opens)[np.cumsum(opens) - 1]
    close = promise[order] >= promise[order[best]] - _PROMISE_BEHIND
    return order[close & (np.arange(len(order)) - best < _PAIRS_PER_NAME)]
