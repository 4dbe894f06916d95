"""Releases whose every row a test chooses, in the layout of a store."""

import re
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.parquet as pq

from normspark import tables
from normspark.model import Vocabulary

MODEL = "f00d"
# id: label, entity type, parents, a gene's organism
CONCEPTS = {
    "NCBITaxon:1": ("root", "taxon", [], None),
    "NCBITaxon:2": ("Bacteria", "taxon", ["NCBITaxon:1"], None),
    "NCBITaxon:1639": ("Listeria monocytogenes", "taxon", ["NCBITaxon:2"], None),
    "NCBITaxon:562": ("Escherichia coli", "taxon", ["NCBITaxon:2"], None),
    "NCBITaxon:629395": ("Bacteria", "taxon", ["NCBITaxon:1"], None),  # the stick insects
    "NCBITaxon:10090": ("Mus musculus", "taxon", ["NCBITaxon:1"], None),
    "NCBITaxon:10116": ("Rattus norvegicus", "taxon", ["NCBITaxon:1"], None),
    "H:food": ("food", "habitat", ["H:above-the-root"], None),
    "H:cheese": ("cheese", "habitat", ["H:food"], None),
    "H:brie": ("Brie", "habitat", ["H:cheese", "H:food"], None),
    "H:milk": ("milk", "habitat", ["H:food"], None),
    "NCBIGene:22059": ("Trp53", "gene", [], "NCBITaxon:10090"),
    "NCBIGene:21926": ("Tnf", "gene", [], "NCBITaxon:10090"),
    "NCBIGene:24835": ("Tnf", "gene", [], "NCBITaxon:10116"),
}
# A paper is its sentences, the first being the title, with mentions as [words|id]; "?" is an unlinked gene.
PAPERS = {
    1: [
        "[Listeria monocytogenes|NCBITaxon:1639] in [Brie|H:brie].",
        "At 4 °C 🧀 [L. monocytogenes|NCBITaxon:1639] grew in [Brie|H:brie], and more in ripe [Brie|H:brie].",
    ],
    2: ["[E. coli|NCBITaxon:562] in [milk|H:milk] and [cheeses|H:cheese].", "Its [recA|?] was intact."],
    3: ["[E. coli|NCBITaxon:562] in [milk|H:milk].", "We ate [cheese|H:cheese]."],
    4: ["[Trp53|NCBIGene:22059] and [Tnf|NCBIGene:21926] in a [mouse|NCBITaxon:10090] fed [milk|H:milk]."],
    5: ["[Trp53|NCBIGene:22059] from [E. coli|NCBITaxon:562] in [Brie|H:brie]."],
    6: ["=1+1 <script>document.title='run'</script> & \x1b[2J<b>[Tnf|NCBIGene:24835]</b>."],
    7: ["Steel frames."],
}
RETRACTED = {5}
_MARKED = re.compile(r"\[([^][|]+)\|([^]]+)\]")


@dataclass(frozen=True)
class Listed:
    """The part of a model that derived tables are made from."""

    def vocabulary(self):
        concepts = [
            {"concept_id": key, "label": label, "entity_type": kind, "taxon_id": organism}
            for key, (label, kind, _, organism) in CONCEPTS.items()
        ]
        parents = [{"concept_id": key, "parent_id": up} for key, about in CONCEPTS.items() for up in about[2]]
        return Vocabulary(pa.Table.from_pylist(concepts), pa.Table.from_pylist(parents))


def mention(pmid, text, start, end, concept_id, sentence, **more):
    label, kind, _, organism = CONCEPTS.get(concept_id, (None, "gene", [], None))
    return {
        "doc_id": str(pmid),
        "pmid": pmid,
        "start_offset": start,
        "end_offset": end,
        "text": text[start:end],
        "entity_type": kind,
        "concept_id": label and concept_id,
        "label": label,
        "taxon_id": organism,
        "score": 0.9 if label else 0.4,
        "method": "test",
        "model": MODEL,
        "sentence_start": sentence[0],
        "sentence_end": sentence[1],
    } | more


def rows_of(papers, retracted=RETRACTED):
    """The documents and the mentions of some papers."""
    documents, mentions = [], []
    for pmid, sentences in papers.items():
        plain = [_MARKED.sub(r"\1", sentence) for sentence in sentences]
        text, first = " ".join(plain), 0
        for marked, sentence in zip(sentences, plain, strict=True):
            for match in _MARKED.finditer(marked):
                start = first + len(_MARKED.sub(r"\1", marked[: match.start()]))
                bounds = first, first + len(sentence)
                mentions.append(mention(pmid, text, start, start + len(match[1]), match[2], bounds))
            first += len(sentence) + 1
        about = {"year": 2000 + pmid % 100, "mesh": ["D002611", "D008892"], "retracted": pmid in retracted}
        documents.append(
            {"doc_id": str(pmid), "pmid": pmid, "text": text, "title_length": len(plain[0])} | about
        )
    return documents, mentions


def write_annotated(folder, documents, mentions):
    """What `annotate --out` leaves, in two files a table."""
    for name, rows in {"documents": documents, "mentions": mentions}.items():
        (folder / name).mkdir(parents=True)
        for part in range(2):
            chosen = [row for row in rows if (row["pmid"] or 0) % 2 == part]
            table = pa.Table.from_pylist(chosen, tables.RELEASE_TABLES[name])
            pq.write_table(table, folder / name / f"part-{part}.parquet")
    return folder
