"""Whether a candidate's species is the one meant, and how strongly organisms with no lexicon compete."""

import re
from collections.abc import Mapping

import numpy as np

from normspark.genes.candidates import Candidates
from normspark.genes.cues import FOREIGN_HOST, FOREIGN_MICROBE
from normspark.genes.lexicon import Kind, Lexicon
from normspark.genes.senses import Senses
from normspark.genes.tally import Features, Tally, shortfalls
from normspark.genes.topics import Topic, topic_counts
from normspark.genes.variants import Route
from normspark.groups import Groups, pair_keys
from normspark.taxa.model import Cue

_SPECIES_PREFIX = re.compile(r"(?:[a-z]|[A-Z][a-z])[A-Z]")
_TOPICS = Topic.GRAFT, Topic.TUMOUR, Topic.ENGINEERED, Topic.CLINIC, Topic.HETEROLOGOUS, Topic.DISCOVERY


def describe_organisms(
    senses: Senses, pairs: Candidates, lexicon: Lexicon, known: Features, shares: Mapping[int, float]
) -> Features:
    species, doc = lexicon.genes.species[pairs.gene], senses.doc[pairs.sense]
    distinct, which = np.unique(species, return_inverse=True)
    compared, features = _cues(senses, pairs, species, known["mentions"])
    compared |= _spellings(pairs, lexicon, doc, known)
    compared["species_share"] = np.array([shares.get(each, 0) for each in distinct.tolist()])[which]
    orthologues = Groups(pairs.sense, lexicon.genes.group[pairs.gene])
    features |= compared | shortfalls(orthologues, compared)
    topics = {topic.name: senses.batch.once(topic_counts)[topic, doc] for topic in _TOPICS}
    return features | topics | {"prefix": _prefix_agreement(senses, pairs, species)}


def _cues(
    senses: Senses, pairs: Candidates, species: np.ndarray, mentions: np.ndarray
) -> tuple[Features, Features]:
    """The features that orthologues are compared on, and the rest."""
    batch, cues, sense, doc = senses.batch, senses.cues, pairs.sense, senses.doc[pairs.sense]
    opening = batch.doc_first[cues.doc]
    in_title = batch.sentence[cues.spans.first] == batch.sentence[opening]
    earliness = 1 - (cues.spans.first - opening) / (batch.doc_first[cues.doc + 1] - opening)
    is_first = np.diff(cues.doc, prepend=-1) != 0
    counted = (
        np.ones(len(cues.doc)),
        in_title,
        earliness,
        is_first,
        cues.kind == Cue.WORD,
        cues.kind == Cue.CELL_LINE,
    )
    in_document = Tally.count(pair_keys(cues.doc, cues.organism), *counted)
    mention, cue, distance = cues.nearby(batch, senses.spotted.spans)
    sides = np.maximum(1 / distance, 0), np.maximum(-1 / distance, 0), np.ones(len(cue))
    in_sentence = Tally.count(pair_keys(senses.groups.of[mention], cues.organism[cue]), *sides)
    all_cues = np.bincount(cues.doc, minlength=len(batch))[doc]
    modifier = senses.organism[sense]

    count, title, early, first, words, lines = in_document[pair_keys(doc, species)]
    before, after, beside = in_sentence[pair_keys(sense, species)]
    same_gene = Groups(doc, pairs.gene)
    compared = {
        "cue_share": count / (all_cues + 0.5),
        "cue_title": title,
        "cue_early": early,
        "cue_near": (before + after) / mentions,
        "gene_cue_near": same_gene.sum(before + after) / same_gene.sum(mentions),
        "gene_cue_beside": same_gene.sum(beside),
        "gene_modified": same_gene.max(modifier == species) * 1.0,
    }
    features = {
        "all_cues": all_cues,
        "modifier": np.where(modifier > 0, 1 + (modifier == species), modifier),
        "cue_count": count,
        "cue_first": first,
        "cue_words": words,
        "cue_lines": lines,
        "cue_before": before / mentions,
    }
    for name, organism in (("host", FOREIGN_HOST), ("microbe", FOREIGN_MICROBE)):
        count, title, *_ = in_document[pair_keys(doc, np.full(len(doc), organism))]
        near = in_sentence[pair_keys(sense, np.full(len(doc), organism))][:2].sum(axis=0) / mentions
        features |= {f"{name}_share": count / (all_cues + 0.5), f"{name}_title": title, f"{name}_near": near}
    return compared, features


def _spellings(pairs: Candidates, lexicon: Lexicon, doc: np.ndarray, known: Features) -> Features:
    """Each symbol that is written as in some species and not in others (Trp53, TP53) is a vote for those."""
    species, is_symbol = lexicon.genes.species[pairs.gene], known["gene_kind"] == Kind.SYMBOL
    follows_case = is_symbol & (known["case"] == lexicon.genes.symbol_case[pairs.gene])
    votes = (is_symbol & known["gene_spelled"] & (known["fame_behind"] <= 0)) * known["best_chance"]
    has_name = (known["gene_route"] <= Route.AFFIX) / Groups(pairs.sense, species).sum()
    of_species = Groups(doc, species)
    return {
        "own_name": (known["gene_route"] <= Route.AFFIX) * (1.0 + known["gene_spelled"] * (1 + is_symbol)),
        "follows_case": Groups(doc, pairs.gene).max(follows_case) * 1.0,
        "spelling_votes": of_species.sum(votes),
        "species_names": of_species.sum(has_name),
    }


def _prefix_agreement(senses: Senses, pairs: Candidates, species: np.ndarray) -> np.ndarray:
    """1 where the name opens like a word for the species, as hTERT and AtPIN1 do; -1 for another prefix."""
    batch, cues = senses.batch, senses.cues
    lower = batch.words.initial | 0x20
    cue_initials = pair_keys(cues.doc, cues.organism, lower[batch.word[cues.spans.first]])
    initials = pair_keys(senses.doc[pairs.sense], species, lower[batch.word[senses.spans.first]][pairs.sense])
    prefixed = np.array([bool(_SPECIES_PREFIX.match(text)) for text in pairs.texts], bool)
    return prefixed[pairs.sense] * np.where(np.isin(initials, cue_initials), 1, -1)
