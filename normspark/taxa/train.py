"""Build a taxon model from NCBI's taxdump. Examples and word vectors refine it; neither is needed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from simplemma.strategies import DefaultDictionaryFactory

from normspark.embeddings.vectors import WordVectors
from normspark.errors import InputError
from normspark.formats.annotated import Document
from normspark.formats.cell_lines import read_cell_lines
from normspark.formats.documents import held_out_ids, read_documents, source_id
from normspark.formats.taxdump import read_taxdump
from normspark.progress import say_counts, step
from normspark.taxa import names
from normspark.taxa.calibration import DEFAULTS, calibrate
from normspark.taxa.evidence import Evidence
from normspark.taxa.indexing import build_binomials, build_lexicon, build_strains, entries, entries_of
from normspark.taxa.model import ENTITY_TYPE, TaxonModel
from normspark.taxa.names import USAGE, Name
from normspark.taxa.settings import TaxonSettings
from normspark.taxa.taxonomy import Taxonomy, tax_id
from normspark.taxa.tree import build_taxonomy

WELL_KNOWN_BONUS = 6.0
MICROBE_BONUS = 1.0


def train_taxa(settings: TaxonSettings, vectors: WordVectors | None = None) -> TaxonModel:
    held_out = held_out_ids(settings.holdout)
    corpora = [_read_corpus(path, held_out) for path in settings.examples]
    cell_lines = read_cell_lines(settings.cell_lines) if settings.cell_lines else []
    with step("Indexing the taxonomy"):
        dump = read_taxdump(settings.taxdump)
        taxonomy = build_taxonomy(dump)
        listed = names.usable(dump.names, taxonomy, _prominence(taxonomy, dump.names, corpora))
        latin = names.latin_binomials(listed, taxonomy)
        english = {
            word.lower() for word in DefaultDictionaryFactory().get_dictionary("en") if not word.isupper()
        }
        lexicon = build_lexicon(
            [entries(names.usage_names(taxonomy))],
            [
                entries_of(latin, Evidence.SCIENTIFIC_NAME),
                entries_of(names.collection_numbers(listed), Evidence.STRAIN),
                entries(names.with_doubts(names.Speller(taxonomy, english).names(listed))),
            ],
            [entries(_cell_line_names(cell_lines, taxonomy))],
        )
        binomials = build_binomials(latin, taxonomy, english, vectors)
        strains = build_strains(listed, lexicon, taxonomy)
    model = TaxonModel(taxonomy, lexicon, binomials, strains, DEFAULTS, settings.min_score)
    counts = {"taxa": len(dump.nodes), "names": len(lexicon.taxon), "strain_designations": len(strains.keys)}
    say_counts("Taxonomy", counts | {"example_documents": sum(map(len, corpora))})
    return replace(model, reliability=calibrate(model, corpora))


def _read_corpus(path: Path, held_out: set[str]) -> list[Document]:
    documents = [
        replace(document, annotations=tuple(a for a in document.annotations if a.type in (ENTITY_TYPE, "")))
        for document in read_documents([path])
    ]
    if not any(tax_id(id_) for document in documents for each in document.annotations for id_ in each.ids):
        raise InputError(f"{path}: no mention has a tax id; give examples that link taxa to NCBI Taxonomy")
    return [document for document in documents if source_id(document.id) not in held_out]


def _prominence(taxonomy: Taxonomy, listed: pa.Table, corpora: Sequence[Sequence[Document]]) -> np.ndarray:
    """By row, a log prior: much-studied taxa have many strains and many names, and turn up in examples."""
    rows = len(taxonomy.ids)
    name_counts = np.bincount(taxonomy.rows(listed["taxon"].to_numpy()), minlength=rows)
    documents = Counter(
        taxon
        for corpus in corpora
        for document in corpus
        for taxon in {tax_id(id_) for each in document.annotations for id_ in each.ids}
    )
    seen = np.bincount(taxonomy.rows(list(documents)), list(documents.values()), rows)
    prominence = np.log(
        np.maximum(taxonomy.sizes(taxonomy.ids) * name_counts.astype(float), 1)
    ) + 2 * np.log1p(seen)
    prominence += MICROBE_BONUS * taxonomy.is_under(taxonomy.ids[:, None], names.MICROBES).any(axis=1)

    named = [int(taxon) for kind in USAGE["names"].values() for taxon in kind]
    named += listed.filter(pc.field("name").isin(USAGE["well_known"]))["taxon"].to_pylist()
    prominence[taxonomy.rows(named)] += WELL_KNOWN_BONUS
    return prominence


def _cell_line_names(cell_lines: list[tuple[str, str]], taxonomy: Taxonomy) -> list[Name]:
    taxa = taxonomy.current([tax_id(species) for _, species in cell_lines]).tolist()
    return [
        Name(name, taxon, Evidence.CELL_LINE, 0.0)
        for (name, _), taxon in zip(cell_lines, taxa, strict=True)
        if taxon
    ]
