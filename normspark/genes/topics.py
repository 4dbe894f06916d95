"""A few short lists of words that say what a passage is about. The forests learn what each is worth."""

from enum import IntEnum

import numpy as np

from normspark.text.batch import Batch


class Topic(IntEnum):
    NONE = 0
    GENE = 1
    GROUP = 2  # of genes
    # An animal may be the subject of a paper, or only carry the human tumour whose genes it is about.
    GRAFT = 3
    TUMOUR = 4
    ENGINEERED = 5
    CLINIC = 6
    HETEROLOGOUS = 7  # a microbe may be only the host that makes a protein
    DISCOVERY = 8  # a paper that first describes a gene uses names that may not have lasted


_WORDS = {
    Topic.GENE: "gene protein expression mrna promoter mutation mutations mutant knockdown overexpression "
    "phosphorylation signaling signalling kinase receptor allele transcription encodes",
    Topic.GROUP: "family superfamily subfamily genes proteins members isoforms complex complexes subunits",
    Topic.GRAFT: "xenograft xenografts xenografted nude athymic scid immunodeficient",
    Topic.TUMOUR: "cancer cancers carcinoma carcinomas tumor tumors tumour tumours metastasis",
    Topic.ENGINEERED: "knockout deficient transgenic null wild wt ko littermates embryos embryonic",
    Topic.CLINIC: "clinical cohort prognosis polymorphism polymorphisms subjects genotyped",
    Topic.HETEROLOGOUS: "recombinant expressed transfected fusion baculovirus",
    Topic.DISCOVERY: "cdna cdnas cloned cloning clone clones amino homology homolog homologue identity "
    "chromosome designated termed named hybrid library deduced residues",
}
_SETS = {topic.value: frozenset(words.split()) for topic, words in _WORDS.items()}


def word_topics(batch: Batch) -> np.ndarray:
    return np.select([batch.words.among(words) for words in _SETS.values()], list(_SETS)).astype(np.uint8)


def topic_counts(batch: Batch) -> np.ndarray:
    """A row per topic: how many of its words each document has."""
    topic = batch.once(word_topics)[batch.word]
    token = np.flatnonzero(topic)
    counts = np.bincount(batch.doc[token] * len(Topic) + topic[token], minlength=len(batch) * len(Topic))
    return counts.reshape(-1, len(Topic)).T
