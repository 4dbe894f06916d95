"""The sentences that mention a concept or anything under it, alone or together with a second one."""

from dataclasses import dataclass

import duckdb

from normspark.errors import InputError
from normspark.progress import say
from normspark.release.derivations import pairs_in_one_sentence
from normspark.release.naming import Concept, family_of, resolve
from normspark.release.reader import Release, with_sentences

_NEWEST_FIRST = "ORDER BY pmid DESC, doc_id"
_ONCE_A_SENTENCE = """QUALIFY 1 = row_number() OVER (
    PARTITION BY doc_id, sentence_start, concept_id ORDER BY score DESC, start_offset, end_offset, model
)"""


@dataclass(frozen=True)
class Search:
    concept: str  # an id or a name, as are the next two
    together_with: str | None = None
    organism: str | None = None  # tells apart genes of one name
    min_score: float = 0.0
    retracted: bool = False  # whether to keep retracted papers


def find_evidence(release: Release, search: Search, limit: int | None) -> duckdb.DuckDBPyRelation:
    """Rows like those of `mention_sentences`, or for two concepts `cooccurrence_sentences`, newest first."""
    release.require_mentions()
    if "ancestors" not in release.tables:
        say(f"{release.folder} has no `ancestors` table, as a release has, so descendants are not included")
    wanted = [
        f"concept_id IN ({family_of(release, concept.id)}) AND score >= {search.min_score}"
        for concept in _concepts(release, search)
    ]
    each = (f"SELECT DISTINCT pmid, doc_id FROM concept_documents WHERE {condition}" for condition in wanted)
    papers = f"FROM ({' INTERSECT '.join(each)})"
    if not search.retracted:
        papers += " WHERE doc_id NOT IN (SELECT doc_id FROM documents WHERE retracted)"
    # Cutting the list short before each join keeps a common concept from reading most of the release.
    first = "" if limit is None else f"LIMIT {limit}"
    if len(wanted) == 1:
        order = f"{_NEWEST_FIRST}, start_offset, end_offset, concept_id"
        found = f"""FROM mentions SEMI JOIN ({papers} {_NEWEST_FIRST} {first}) USING (doc_id)
                    WHERE {wanted[0]} {_ONCE_A_SENTENCE}"""
    else:
        order = f"{_NEWEST_FIRST}, sentence_start, subject_id, object_id"
        found = f"""WITH near AS MATERIALIZED (FROM mentions SEMI JOIN ({papers}) USING (doc_id))
                    FROM ({pairs_in_one_sentence(wanted[0], wanted[1], "near")})"""
    return release.db.sql(f"FROM ({with_sentences(f'({found} {order} {first})')}) {order}")


def _concepts(release: Release, search: Search) -> list[Concept]:
    """Also tells the user which concepts the names were taken for."""
    eligible = "true"
    if search.organism:
        organism = resolve(release, search.organism, "entity_type = 'taxon'")
        eligible = f"taxon_id IS NULL OR taxon_id IN ({family_of(release, organism.id)})"
    names = [search.concept, *filter(None, [search.together_with])]
    concepts = [resolve(release, name, eligible) for name in names]
    if search.organism and not any(concept.organism for concept in concepts):
        raise InputError(f"--organism chooses among genes, and {concepts[0]} is not one; use --with instead")
    caveat = "" if search.retracted else ", retracted papers aside"
    say(f"Searching for {' with '.join(map(str, concepts))}{caveat}")
    return concepts
