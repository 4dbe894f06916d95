"""Build a taxon model from NCBI's taxdump. Examples and word vectors refine it; neither is needed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from simplemma.strategies import DefaultDictionaryFactory

from normspark.embeddings.vectors import WordVectors
from normspark.formats.annotated import Document
from normspark.formats.cell_lines import read_cell_lines
from normspark.formats.documents import held_out_ids
from normspark.formats.taxdump import read_taxdump
from normspark.progress import say_counts, step
from normspark.taxa import names
from normspark.taxa.calibration import DEFAULTS, calibrate
from normspark.taxa.entries import USAGE, Entry, Speller, as_listed, as_table, usage_entries
from normspark.taxa.evidence import Evidence
from normspark.taxa.examples import documents_by_taxon, is_bare_name, read_corpus, table_entries
from normspark.taxa.indexing import build_binomials, build_lexicon, build_strains
from normspark.taxa.model import TaxonModel
from normspark.taxa.settings import TaxonSettings
from normspark.taxa.taxonomy import Taxonomy, tax_id
from normspark.taxa.tree import build_taxonomy

WELL_KNOWN_BONUS = 6.0
MICROBE_BONUS = 1.0


def train_taxa(settings: TaxonSettings, vectors: WordVectors | None = None) -> TaxonModel:
    held_out = held_out_ids(settings.holdout)
    corpora = [read_corpus(path, held_out) for path in settings.examples]
    examples = [document for corpus in corpora for document in corpus]
    cell_lines = read_cell_lines(settings.cell_lines) if settings.cell_lines else []
    with step("Indexing the taxonomy"):
        dump = read_taxdump(settings.taxdump)
        taxonomy = build_taxonomy(dump)
        listed = names.as_written(dump.names)
        listed = names.usable(listed, taxonomy, _prominence(taxonomy, listed, examples))
        latin = names.latin_binomials(listed, taxonomy)
        english = _english_words()
        lexicon = build_lexicon(
            [as_table(table_entries(examples, taxonomy))],
            [as_table(usage_entries(taxonomy))],
            [
                as_listed(latin, Evidence.SCIENTIFIC_NAME),
                as_listed(names.species_complexes(listed), Evidence.SCIENTIFIC_NAME),
                as_listed(names.collection_numbers(listed), Evidence.STRAIN),
                as_table(Speller(taxonomy, english).entries(listed)),
            ],
            [as_table(_cell_line_entries(cell_lines, taxonomy))],
        )
        binomials = build_binomials(latin, taxonomy, english, vectors)
        strains = build_strains(names.formal_names(listed), lexicon, taxonomy)
    model = TaxonModel(taxonomy, lexicon, binomials, strains, DEFAULTS, settings.min_score)
    counts = {"taxa": len(dump.nodes), "names": len(lexicon.taxon), "strain_designations": len(strains.keys)}
    say_counts("Taxonomy", counts | {"example_documents": len(examples)})
    in_context = [[document for document in corpus if not is_bare_name(document)] for corpus in corpora]
    return replace(model, reliability=calibrate(model, in_context))


def _prominence(taxonomy: Taxonomy, listed: pa.Table, examples: Sequence[Document]) -> np.ndarray:
    """By row, a log prior: much-studied taxa have many strains and many names, and turn up in examples."""
    rows, documents = len(taxonomy.ids), documents_by_taxon(examples)
    name_counts = np.bincount(taxonomy.rows(listed["taxon"].to_numpy()), minlength=rows)
    seen = np.bincount(taxonomy.rows(list(documents)), list(documents.values()), rows)
    prominence = np.log(np.maximum(taxonomy.sizes(taxonomy.ids) * name_counts, 1)) + 2 * np.log1p(seen)
    prominence += MICROBE_BONUS * taxonomy.are_microbes(taxonomy.ids)

    named = [int(taxon) for kind in USAGE["names"].values() for taxon in kind]
    named += listed.filter(pc.field("name").isin(USAGE["well_known"]))["taxon"].to_pylist()
    prominence[taxonomy.rows(named)] += WELL_KNOWN_BONUS
    return prominence


def _english_words() -> set[str]:
    """Names of people and places too, in lower case, but no acronyms."""
    return {word.lower() for word in DefaultDictionaryFactory().get_dictionary("en") if not word.isupper()}


def _cell_line_entries(cell_lines: list[tuple[str, str]], taxonomy: Taxonomy) -> Iterator[Entry]:
    taxa = taxonomy.current([tax_id(species) for _, species in cell_lines]).tolist()
    for (name, _), taxon in zip(cell_lines, taxa, strict=True):
        if taxon:
            yield Entry(name, taxon, Evidence.CELL_LINE)
