"""The SQL that defines the tables derived from mentions."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import pyarrow as pa

from normspark.release.engine import BATCH_ROWS, connect, literal

CONCEPT_DOCUMENTS = """
    SELECT concept_id, doc_id, pmid, count(*)::INTEGER AS mentions, max(score) AS score
    FROM mentions WHERE concept_id IS NOT NULL GROUP BY ALL
"""


def pairs_in_one_sentence(is_subject: str, is_object: str, mentions: str = "mentions") -> str:
    """One row per sentence and pair of concepts whose mentions meet these conditions and do not overlap."""
    # A subject's first and last mentions in a sentence are enough to find one clear of the object, and they
    # keep a sentence that repeats both from costing the square of its length.
    return f"""
        WITH s AS (
            FROM {mentions} WHERE concept_id IS NOT NULL AND ({is_subject})
            WINDOW repeats AS (PARTITION BY doc_id, sentence_start, concept_id)
            QUALIFY end_offset = min(end_offset) OVER repeats OR start_offset = max(start_offset) OVER repeats
        ), o AS (
            FROM {mentions} WHERE concept_id IS NOT NULL AND ({is_object})
        )
        SELECT s.doc_id, s.pmid,
            s.concept_id AS subject_id, s.label AS subject_label,
            o.concept_id AS object_id, o.label AS object_label, o.entity_type AS object_type,
            s.start_offset AS subject_start, s.end_offset AS subject_end,
            o.start_offset AS object_start, o.end_offset AS object_end,
            s.sentence_start, greatest(s.sentence_end, o.sentence_end) AS sentence_end,
            round(s.score * o.score, 4) AS score
        FROM s JOIN o ON s.doc_id = o.doc_id AND s.sentence_start = o.sentence_start
        WHERE s.concept_id <> o.concept_id
            AND (s.end_offset <= o.start_offset OR o.end_offset <= s.start_offset)
        QUALIFY 1 = row_number() OVER (
            PARTITION BY s.doc_id, s.sentence_start, s.concept_id, o.concept_id
            ORDER BY s.score * o.score DESC, subject_start, object_start, subject_end, object_end, object_type
        )
    """


def _is_on(side: str) -> str:
    """A side is a table of names: entity types and concept ids. Of every microbe's, a file has but a few."""
    return " OR ".join(
        f"{column} IN (FROM {side} WHERE name IN (SELECT DISTINCT {column} FROM mentions))"
        for column in ("entity_type", "concept_id")
    )


COOCCURRENCES = pairs_in_one_sentence(_is_on("subjects"), _is_on("objects"))

# The margins are those of the table of pairs, not of PubMed, so a model's scope does not skew them.
COOCCURRENCE_COUNTS = """
    WITH pairs AS (
        SELECT subject_id, object_id, min(subject_label) AS subject_label, min(object_label) AS object_label,
            min(object_type) AS object_type, count(*) AS sentences, count(DISTINCT doc_id) AS documents
        FROM cooccurrences GROUP BY ALL
    ), subjects AS (
        SELECT subject_id, count(DISTINCT doc_id) AS subject_documents FROM cooccurrences GROUP BY ALL
    ), objects AS (
        SELECT object_id, count(DISTINCT doc_id) AS object_documents FROM cooccurrences GROUP BY ALL
    ), total AS (
        SELECT count(DISTINCT doc_id) AS total_documents FROM cooccurrences
    )
    SELECT *, CASE WHEN documents = total_documents THEN 1 ELSE round(
        ln(documents * total_documents / (subject_documents * object_documents))
        / ln(total_documents / documents), 4
    ) END AS npmi
    FROM pairs JOIN subjects USING (subject_id) JOIN objects USING (object_id) CROSS JOIN total
"""


def run_on_files(
    sql: str, view: str, files: Iterable[pa.Buffer], inputs: Mapping[str, pa.Table]
) -> Iterator[pa.RecordBatch]:
    """Run a query, on one core, over the bytes of some Parquet files, as `view`, and some other tables."""
    with tempfile.TemporaryDirectory(prefix="normspark-") as scratch, connect(threads=1, mebibytes=256) as db:
        for number, content in enumerate(files):
            Path(scratch, f"{number}.parquet").write_bytes(memoryview(content))
        db.execute(f"CREATE VIEW {view} AS FROM read_parquet({literal(f'{scratch}/*.parquet')})")
        for name, table in inputs.items():
            db.register(name, table)
        yield from db.sql(sql).to_arrow_reader(BATCH_ROWS)
