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

# Documents as the Spark stages write them.
STORED_DOCUMENTS = pa.schema(
    [
        *DOCUMENTS,
        column("record_id", pa.int64(), "The source file's place in the input times 2^32, plus the record's"),
        column("text_hash", pa.int64(), "xxHash64 of `text`: it changes when the text is revised"),
    ]
)

# The tables that a release derives from its mentions and its models.
CONCEPT_ID = column("concept_id", pa.string(), "A CURIE")
SUBJECT = [
    column("subject_id", pa.string(), "The first concept of the pair; by default a microbial taxon"),
    column("subject_label", pa.string(), "Its preferred name"),
]
OBJECT = [
    column("object_id", pa.string(), "The second concept; by default a habitat or a phenotype"),
    column("object_label", pa.string(), "Its preferred name"),
    column("object_type", pa.string(), "Its entity type"),
]

CONCEPTS = pa.schema(
    [
        CONCEPT_ID,
        *map(MENTIONS.field, ["label", "entity_type", "taxon_id", "model"]),
        column("vocabulary", pa.string(), "Fingerprint of the model's ids, labels and hierarchy"),
    ]
)

ANCESTORS = pa.schema(
    [
        CONCEPT_ID,
        column("ancestor_id", pa.string(), "The concept itself, or one above it"),
        column("distance", pa.int32(), "Is-a steps on the shortest path; 0 for the concept itself"),
        MENTIONS.field("model"),
    ]
)

CONCEPT_DOCUMENTS = pa.schema(
    [
        CONCEPT_ID,
        DOC_ID,
        PMID,
        column("mentions", pa.int32(), "Rows of `mentions` with this concept in this document"),
        column("score", pa.float64(), "The best of their scores"),
    ]
)

COOCCURRENCES = pa.schema(
    [
        DOC_ID,
        PMID,
        *SUBJECT,
        *OBJECT,
        column("subject_start", pa.int32(), "Start offset of the subject's mention"),
        column("subject_end", pa.int32(), "End offset of the subject's mention"),
        column("object_start", pa.int32(), "Start offset of the object's mention"),
        column("object_end", pa.int32(), "End offset of the object's mention"),
        *map(MENTIONS.field, ["sentence_start", "sentence_end"]),
        column("score", pa.float64(), "The product of the two mentions' scores"),
    ]
)

COOCCURRENCE_COUNTS = pa.schema(
    [
        *SUBJECT,
        *OBJECT,
        column("sentences", pa.int64(), "Sentences with the pair"),
        column("documents", pa.int64(), "Documents with the pair"),
        column("subject_documents", pa.int64(), "Documents that pair the subject with any object"),
        column("object_documents", pa.int64(), "Documents that pair the object with any subject"),
        column("total_documents", pa.int64(), "Documents with any pair"),
        column("npmi", pa.float64(), "Normalised pointwise mutual information of those counts, from -1 to 1"),
    ]
)

RELEASE_TABLES = {
    "documents": STORED_DOCUMENTS,
    "mentions": MENTIONS,
    "concepts": CONCEPTS,
    "ancestors": ANCESTORS,
    "concept_documents": CONCEPT_DOCUMENTS,
    "cooccurrences": COOCCURRENCES,
    "cooccurrence_counts": COOCCURRENCE_COUNTS,
}
