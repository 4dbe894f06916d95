"""The documents that a gene model learns from, as one batch with its marked mentions in columns."""

from __future__ import annotations

import heapq
import zlib
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from normspark.arrays import members, offsets_of
from normspark.formats.annotated import Annotation, Document
from normspark.formats.bc2gm import ALTERNATIVE
from normspark.formats.documents import read_annotated, read_documents, source_id
from normspark.formats.ncbi_gene import read_gene2pubmed
from normspark.genes.lexicon import PREFIX, Genes
from normspark.genes.model import FAMILY, GENE
from normspark.genes.senses import Senses
from normspark.groups import pair_keys
from normspark.text.batch import Batch
from normspark.text.spans import Spans

Reader = Callable[[Iterable[Path]], Iterable[Document]]

FOLDS = 5
TAGGER_ONLY = -1  # the fold of sentences that have spans but no ids


@dataclass(frozen=True)
class Examples:
    documents: Sequence[Document]
    batch: Batch
    fold: np.ndarray  # of each document
    has_spans: np.ndarray  # of each document; the others have only a list of genes
    spans: Spans
    type: np.ndarray
    id_offsets: np.ndarray
    ids: np.ndarray  # ragged, for each span

    @classmethod
    def of(
        cls,
        annotated: Sequence[Document],
        listed: Sequence[Document] = (),
        sentences: Sequence[Document] = (),
    ) -> Examples:
        documents = [*annotated, *listed, *sentences]
        batch = Batch([document.text for document in documents])
        marks = [
            (at, annotation)
            for at, document in enumerate(documents)
            for annotation in document.annotations
            if annotation.type in (GENE, FAMILY, ALTERNATIVE, "") and annotation.quote(document.text).strip()
        ]
        ids = [gene_ids(annotation) for _, annotation in marks]
        role = np.repeat([0, 1, 2], [len(annotated), len(listed), len(sentences)])
        return cls(
            documents,
            batch,
            fold=np.where(role == 2, TAGGER_ONLY, np.arange(len(documents)) % FOLDS),
            has_spans=role != 1,
            spans=batch.spans([at for at, _ in marks], [((each.start, each.end),) for _, each in marks]),
            type=np.array([annotation.type or GENE for _, annotation in marks], str),
            id_offsets=offsets_of(np.array([len(each) for each in ids], np.int64)),
            ids=np.array([gene for each in ids for gene in each], np.int64),
        )

    @property
    def doc(self) -> np.ndarray:
        return self.batch.doc[self.spans.first]

    def is_marked(self, spans: Spans, *types: str) -> np.ndarray:
        marked = self.spans[np.isin(self.type, types)]
        return np.isin(pair_keys(spans.first, spans.stop), pair_keys(marked.first, marked.stop))

    def links(self, genes: Genes) -> tuple[np.ndarray, np.ndarray]:
        """Each link from a marked span to a gene of the lexicon, as (span, gene)."""
        span, item = members(self.id_offsets, np.arange(len(self.spans)))
        gene = genes.rows(self.ids[item])
        return span[gene >= 0], gene[gene >= 0]

    def is_right(self, spans: Spans, gene: np.ndarray, genes: Genes, as_group: bool = False) -> np.ndarray:
        """Whether each span names each gene: by a mark that it overlaps, or by its document's list."""
        mark, marked_gene = self.links(genes)
        if as_group:  # any orthologue will do
            gene, marked_gene = genes.group[gene], genes.group[marked_gene]
        link, marked_token = self.spans[mark].tokens()
        span, token = spans.tokens()
        overlaps = np.isin(pair_keys(token, gene[span]), pair_keys(marked_token, marked_gene[link]))
        doc = self.batch.doc[spans.first]
        listed = np.isin(pair_keys(doc, gene), pair_keys(self.doc[mark], marked_gene))
        return np.where(self.has_spans[doc], np.bincount(span, overlaps, len(spans)) > 0, listed)

    def share_right(
        self, senses: Senses, sense: np.ndarray, gene: np.ndarray, genes: Genes, as_group: bool
    ) -> np.ndarray:
        """For each (sense, gene) pair, the share of the sense's mentions that name the gene."""
        sizes = senses.groups.totals()
        pair, item = members(offsets_of(sizes), sense)
        mentions = senses.spotted.spans[np.argsort(senses.groups.of, kind="stable")[item]]
        return (
            np.bincount(pair, self.is_right(mentions, gene[pair], genes, as_group), len(sense)) / sizes[sense]
        )


def gene_ids(annotation: Annotation) -> list[int]:
    """A family's ids are left out: a corpus that gives any has picked members to stand for it."""
    numbers = [each.removeprefix(PREFIX) for each in annotation.ids if annotation.type in (GENE, "")]
    return [int(number) for number in numbers if number.isdecimal() and len(number) < 18]


def distinct_documents(
    paths: Iterable[Path], excluded: Set[str], read: Reader = read_annotated
) -> list[Document]:
    """Corpora share documents. The first copy is kept, with its corpus's conventions."""
    documents: dict[str, Document] = {}
    for document in read(paths):
        if source_id(document.id) not in excluded:
            documents.setdefault(document.text, document)
    by_pmid: dict[str, Document] = {}
    for document in documents.values():
        # Tables number their rows, so only an id that can be a PMID names the same paper in two files.
        is_pmid = document.id.isdecimal() and document.title_length > 0
        by_pmid.setdefault(document.id if is_pmid else document.text, document)
    return list(by_pmid.values())


def with_gene_lists(documents: Sequence[Document], gene2pubmed: Path | None, genes: Genes) -> list[Document]:
    """The documents whose genes are known, from their own annotations or else from gene2pubmed."""
    lists: dict[str, list[str]] = {}
    if gene2pubmed and not all(document.annotations for document in documents):
        links = read_gene2pubmed(gene2pubmed, np.unique(genes.taxon).tolist())
        links = links.filter(pc.field("pmid").cast("string").isin([document.id for document in documents]))
        for link in links.to_pylist():
            lists.setdefault(str(link["pmid"]), []).append(str(link["gene"]))
    return [
        document
        if document.annotations
        else replace(
            document, annotations=(Annotation(((0, len(document.text)),), GENE, tuple(lists[document.id])),)
        )
        for document in documents
        if document.annotations or document.id in lists
    ]


def sample_texts(paths: Iterable[Path], excluded: Set[str], size: int) -> list[str]:
    """The texts of the documents whose ids hash lowest, which holds memory flat for any amount of input."""
    wanted = (document for document in read_documents(paths) if source_id(document.id) not in excluded)
    return [
        each.text for each in heapq.nsmallest(size, wanted, key=lambda each: zlib.crc32(each.id.encode()))
    ]
