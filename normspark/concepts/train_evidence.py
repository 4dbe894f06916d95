"""Index the names and examples, and fit the regression from word vectors."""

import numpy as np
from scipy import sparse

from normspark.concepts.evidence import Evidence
from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.matching import NameTable
from normspark.concepts.names import Names, Source
from normspark.concepts.phrases import Phrases
from normspark.concepts.projection import ancestor_vectors, fit_projection, fold_concepts
from normspark.concepts.search import BYTE, as_bytes, nearest, unit
from normspark.concepts.semantics import Semantics, meanings_of
from normspark.concepts.space import WordSpace
from normspark.concepts.terms import Terms
from normspark.text.names import NameIndex

ANCESTOR_DECAY = 0.6  # as in C-Norm
RIDGE_PENALTY = 1.0
SUGGESTIONS = 4


def build_evidence(
    names: Names, hierarchy: Hierarchy, space: WordSpace | None, asked: Phrases | None = None
) -> Evidence:
    """With `asked`, the evidence is complete only for those phrases, which is much quicker."""
    phrases, wanted = names.phrases, np.arange(len(space.vectors) if space else 0)
    if space and asked:
        wanted = np.unique(space.rows(asked))
    terms = Terms.build(phrases, names.concept, space, wanted)
    rows, name_traits, example_traits = _distinct_senses(names, len(hierarchy))
    concept, example = names.concept[rows], names.is_example[rows]
    semantics = None
    if space:
        meanings = meanings_of(space, phrases, space.rows(phrases), terms.of(phrases)[1])[rows]
        semantics = _fit_semantics(space, meanings / np.float32(BYTE), concept, hierarchy, wanted)
    return Evidence(
        hierarchy,
        terms,
        NameTable.build(terms, phrases, rows[~example], concept[~example], name_traits[~example]),
        NameTable.build(terms, phrases, rows[example], concept[example], example_traits[example]),
        NameIndex.build([names.text[row] for row in rows], "compact"),
        concept,
        example,
        _concept_traits(names, hierarchy),
        np.bincount(concept, minlength=len(hierarchy)) > 0,
        semantics,
    )


def _distinct_senses(names: Names, size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A row for each name and concept, in the ontology and in the examples; and its traits as either."""
    batch = names.phrases.batch
    spelling = np.unique(batch.keys(batch.documents(), "stemmed"), return_inverse=True)[1]
    name = 2 * spelling + names.is_example
    _, rows, sense = np.unique(name * size + names.concept, return_index=True, return_inverse=True)
    articles = np.bincount(np.unique(np.column_stack([sense, names.article]), axis=0)[:, 0])
    name, source = name[rows], names.source[rows]
    as_name = [source == Source.LABEL, source == Source.OTHER_SYNONYM, 1 / np.bincount(name)[name]]
    as_example = [np.log(articles), articles / np.bincount(name, articles)[name]]
    return rows, np.column_stack(as_name), np.column_stack(as_example)


def _concept_traits(names: Names, hierarchy: Hierarchy) -> np.ndarray:
    """How much each concept is used, and how general it is."""
    size, example = len(hierarchy), names.is_example
    uses = np.unique(np.column_stack([names.concept, names.article])[example], axis=0)[:, 0]
    articles = np.bincount(uses, minlength=size)
    counts = [
        articles,
        np.bincount(hierarchy.ancestors, articles[hierarchy.owners], size),
        np.bincount(names.concept[~example], minlength=size),
        np.bincount(hierarchy.ancestors, minlength=size) - 1,
        np.diff(hierarchy.offsets),
    ]
    return (np.log1p(np.column_stack(counts)) / 3).astype(np.float32)


def _fit_semantics(
    space: WordSpace, meanings: np.ndarray, concept: np.ndarray, hierarchy: Hierarchy, wanted: np.ndarray
) -> Semantics:
    targets, width = ancestor_vectors(hierarchy, ANCESTOR_DECAY), space.vectors.shape[1]
    folded = fold_concepts(fit_projection(meanings, concept, targets, RIDGE_PENALTY), targets)
    slopes, intercept = folded[:, :-1], folded[:, -1].copy()
    entries = np.ones(len(concept)), (concept, np.arange(len(concept)))
    centroids = unit(sparse.csr_array(entries, (len(hierarchy), len(concept))) @ meanings[:, :width])

    named = np.unique(concept)
    pull = (slopes[:, :width] + slopes[:, width:] + centroids)[named]
    suggestions = np.zeros((len(space.vectors), SUGGESTIONS), np.int32)
    suggestions[wanted] = named[nearest(space.floats(wanted), pull, SUGGESTIONS)[0]]
    scale = np.abs(slopes).max(axis=1) + 1e-12
    return Semantics(
        space, as_bytes(slopes / scale[:, None]), scale, intercept, as_bytes(centroids), suggestions
    )
