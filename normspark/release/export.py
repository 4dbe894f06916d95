"""A release's documents and mentions in the formats of annotation tools."""

import codecs
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TextIO, cast

from normspark import folders
from normspark.errors import InputError
from normspark.formats.annotated import Annotation, Document
from normspark.formats.bioc import write_bioc
from normspark.formats.pubtator import write_pubtator
from normspark.formats.standoff import write_standoff
from normspark.progress import step
from normspark.release.highlight import Row, fragments_of
from normspark.release.output_file import output_file
from normspark.release.reader import Release

_BATCH_ROWS = 4096  # these become Python objects


def export_release(
    release: Release, kind: str, out: Path | None, where: str, min_score: float
) -> dict[str, int]:
    """Write the documents that meet a SQL condition, and count what was written."""
    release.require_mentions()
    counts = {"documents": 0, "annotations": 0}
    with step(f"Writing {kind}") as report:
        total = release.rows(f"SELECT count(*) AS rows FROM documents WHERE ({where})")[0]["rows"]

        def counted() -> Iterator[Document]:
            for document in _annotated_documents(release, where, min_score):
                counts["documents"] += 1
                counts["annotations"] += len(document.annotations)
                report(counts["documents"], total)
                yield document

        _write(counted(), kind, out)
    return counts


def _write(documents: Iterator[Document], kind: str, out: Path | None) -> None:
    if kind == "standoff":
        if out is None:
            raise InputError("standoff is a folder of files; give --out")
        with folders.replacing(out, ours=lambda _: set()) as folder:
            write_standoff(documents, folder)
        return
    with output_file(out) as stream:
        if kind == "bioc":
            write_bioc(documents, stream)
        else:
            write_pubtator(documents, cast(TextIO, codecs.getwriter("utf-8")(stream)))


def _annotated_documents(release: Release, where: str, min_score: float) -> Iterator[Document]:
    """In order of PMID. A span with several concepts is one annotation."""
    # Each document, then its mentions. Unlike a list of mentions per document, a sort can spill to disk.
    rows = release.db.sql(f"""
        WITH chosen AS NOT MATERIALIZED (FROM documents WHERE ({where}))
        SELECT pmid, doc_id, text, title_length FROM chosen
        UNION ALL BY NAME
        SELECT pmid, doc_id, start_offset, end_offset, fragments, entity_type, concept_id
        FROM mentions SEMI JOIN chosen USING (doc_id) WHERE score >= {min_score}
        ORDER BY pmid, doc_id, start_offset NULLS FIRST, end_offset, entity_type, concept_id
    """)
    stream = (row for batch in rows.to_arrow_reader(_BATCH_ROWS) for row in batch.to_pylist())
    return (_document(*group) for _, group in groupby(stream, itemgetter("doc_id")))


def _document(document: Row, *mentions: Row) -> Document:
    ids: dict[tuple, list[str]] = {}
    for mention in mentions:
        ids.setdefault((fragments_of(mention), mention["entity_type"]), []).append(mention["concept_id"])
    annotations = tuple(
        Annotation(fragments, kind, tuple(dict.fromkeys(filter(None, concepts))))
        for (fragments, kind), concepts in ids.items()
    )
    return Document(document["doc_id"], document["text"], document["title_length"] or 0, annotations)
