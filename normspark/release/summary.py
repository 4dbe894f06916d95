"""The figures of a release's report. Each query streams over the tables and returns a few rows."""

from normspark.release.highlight import Row
from normspark.release.reader import Release

_TOP = 8
_SCORE_BINS = 20


def totals(release: Release) -> Row:
    [row] = release.rows("""
        FROM (SELECT count(*) AS documents, count(*) FILTER (retracted) AS retracted FROM documents),
            (SELECT count(DISTINCT concept_id) AS concepts FROM concept_documents),
            (SELECT count(DISTINCT doc_id) AS with_links FROM concept_documents)
    """)
    has_pairs = "cooccurrences" in release.tables
    return row | {"cooccurrences": release.db.sql("FROM cooccurrences").shape[0] if has_pairs else None}


def entity_types(release: Release) -> list[Row]:
    """For each type, the largest first: its counts, a histogram of its scores and its commonest concepts."""
    types = release.rows(f"""
        SELECT entity_type, count(*) AS mentions, count(concept_id) AS linked,
            histogram(least(floor(score * {_SCORE_BINS}), {_SCORE_BINS - 1})::INTEGER) AS scores
        FROM mentions GROUP BY ALL ORDER BY mentions DESC, entity_type
    """)
    top = release.rows(f"""
        WITH counted AS (SELECT concept_id, count(*) AS documents FROM concept_documents GROUP BY ALL)
        SELECT DISTINCT concept_id, label, entity_type, taxon_id, documents
        FROM counted JOIN concepts USING (concept_id)
        QUALIFY dense_rank() OVER (PARTITION BY entity_type ORDER BY documents DESC, concept_id) <= {_TOP}
        ORDER BY documents DESC, concept_id
    """)
    organisms = _labels(release, [row["taxon_id"] for row in top if row["taxon_id"]])
    for row in types:
        row["scores"] = [dict(row["scores"]).get(at, 0) for at in range(_SCORE_BINS)]
        row["top"] = [
            concept | {"organism": organisms.get(concept["taxon_id"], concept["taxon_id"])}
            for concept in top
            if concept["entity_type"] == row["entity_type"]
        ]
    return types


def mentions_by_year(release: Release) -> list[Row]:
    return release.rows("""
        SELECT year, sum(mentions)::BIGINT AS mentions,
            list({'name': entity_type, 'mentions': mentions} ORDER BY entity_type) AS types
        FROM (
            SELECT year, entity_type, count(*) AS mentions FROM mentions JOIN documents USING (doc_id)
            WHERE year IS NOT NULL GROUP BY ALL
        ) GROUP BY year ORDER BY year
    """)


def top_pairs(release: Release) -> list[Row]:
    if "cooccurrence_counts" not in release.tables:
        return []
    # Association alone favours pairs seen once, and frequency alone pairs of common concepts.
    return release.rows(f"""
        FROM cooccurrence_counts
        ORDER BY npmi * ln(documents) DESC, npmi DESC, subject_id, object_id LIMIT {_TOP}
    """)


def _labels(release: Release, ids: list[str]) -> dict[str, str]:
    rows = release.rows(
        "SELECT concept_id, label FROM concepts WHERE concept_id IN (SELECT unnest($1::TEXT[]))", ids
    )
    return {row["concept_id"]: row["label"] for row in rows}
