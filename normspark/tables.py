"""The schema of every table. Spark's schemas and the column lists in the docs derive from these."""

import pyarrow as pa

MAX_DOCUMENT_LENGTH = 1_000_000  # code points


def column(name: str, kind: pa.DataType, meaning: str) -> pa.Field:
    return pa.field(name, kind, metadata={"meaning": meaning})


STRINGS = pa.list_(pa.string())
FRAGMENTS = pa.list_(pa.struct([("start_offset", pa.int32()), ("end_offset", pa.int32())]))

DOC_ID = column("doc_id", pa.string(), "The document's id; for PubMed, the PMID as text")
PMID = column("pmid", pa.int64(), "The PMID; null outside PubMed")

DOCUMENTS = pa.schema(
    [
        DOC_ID,
        PMID,
        column("text", pa.string(), "The title, one space, then the abstract"),
        column("title_length", pa.int32(), "Code points of `text` that are the title"),
        column("year", pa.int32(), "Year of publication"),
        column("mesh", STRINGS, "MeSH descriptor ids; empty until the record is indexed"),
        column("major_mesh", STRINGS, "The descriptors that are major topics"),
        column("retracted", pa.bool_(), "Whether the paper has been retracted"),
        column("version", pa.int32(), "The version of the PMID"),
        column("doi", pa.string(), "The DOI"),
        column("pmcid", pa.string(), "The PubMed Central id"),
        column("journal", pa.string(), "The title of the journal or book"),
        column("language", pa.string(), "The first language that the record lists"),
        column("publication_types", STRINGS, "Such as `Review`"),
        column("source_file", pa.string(), "Name of the file that the record came from"),
    ]
)

MENTIONS = pa.schema(
    [
        DOC_ID,
        PMID,
        column("start_offset", pa.int32(), "First code point in `documents.text`, from zero"),
        column("end_offset", pa.int32(), "One past the last code point"),
        column("text", pa.string(), "The document's text between the two offsets"),
        column("entity_type", pa.string(), "`gene`, `gene_family`, `taxon`, or a concept model's type"),
        column("concept_id", pa.string(), "A CURIE; null when the mention could not be linked"),
        column("label", pa.string(), "The concept's preferred name"),
        column("taxon_id", pa.string(), "A gene's organism, as a CURIE"),
        column("score", pa.float64(), "Estimated chance that the row is right"),
        column("method", pa.string(), "How the link was made"),
        column("model", pa.string(), "Fingerprint of the model"),
        column("sentence_start", pa.int32(), "Start offset of the sentence"),
        column("sentence_end", pa.int32(), "End offset of the sentence"),
        column("fragments", FRAGMENTS, "The pieces of a discontinuous mention; otherwise null"),
    ]
)

# The spans that an annotated input marks: a `spans` column beside those of DOCUMENTS, never published.
GIVEN_SPANS = pa.field("spans", pa.list_(pa.struct([("type", pa.string()), ("fragments", FRAGMENTS)])))

# What the readers of input files give to ingest: one row per record, kept or not. Never published.
RECORDS = pa.schema(
    [
        *DOCUMENTS,
        GIVEN_SPANS,
        column("position", pa.int64(), "Order of the record in its file, from zero"),
        column("deleted", pa.bool_(), "Whether the record is a deletion of this PMID and version"),
        column("rejected", pa.string(), "Why the record cannot be used; otherwise null"),
    ]
)
