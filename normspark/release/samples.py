"""A few documents of a release to show, with their mentions."""

from normspark.release.highlight import Row
from normspark.release.reader import Release

_CANDIDATES = 200  # of each entity type

# Each entity type takes its turn, and offers documents by a hash of their ids. Scores play no part: the
# sample should show the models' errors as often as the release has them.
_CHOSEN = f"""
    WITH candidates AS (
        SELECT entity_type, unnest(min_by(doc_id, hash(doc_id, start_offset), {_CANDIDATES})) AS doc_id
        FROM mentions WHERE concept_id IS NOT NULL GROUP BY entity_type
    ), turns AS (
        SELECT doc_id, entity_type, dense_rank() OVER (PARTITION BY entity_type ORDER BY hash(doc_id)) AS turn
        FROM candidates
    )
    SELECT doc_id FROM turns GROUP BY doc_id ORDER BY min((turn, entity_type)) LIMIT $1
"""


def sample_documents(release: Release, count: int) -> list[Row]:
    """Rows of `documents`, each with a list of its `mentions`. A release always gives the same ones."""
    documents = []
    for chosen in release.rows(_CHOSEN, count):
        [document] = release.rows("FROM documents WHERE doc_id = $1", chosen["doc_id"])
        in_order = "FROM mentions WHERE doc_id = $1 ORDER BY start_offset, end_offset, concept_id"
        documents.append(document | {"mentions": release.rows(in_order, chosen["doc_id"])})
    return documents
