"""A corpus: text files of one sentence a line, with the preprocessor that made them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from normspark.arrays import run_starts
from normspark.embeddings.settings import Preprocessing
from normspark.formats.taxdump import read_taxdump
from normspark.text.batch import Batch
from normspark.text.names import NameIndex
from normspark.text.preprocess import Preprocessor

SHARDS, PREPROCESSOR = "shards", "preprocessor"  # the folders of a corpus
MAX_LINE_TERMS = 10_000  # gensim ignores the rest of a line


def build_preprocessor(settings: Preprocessing) -> Preprocessor:
    species = _species_names(settings.mask_species) if settings.mask_species else None
    return Preprocessor(settings.stop_words, settings.normalisation, settings.mask_numerals, species)


def _species_names(taxdump: Path) -> NameIndex:
    """The scientific name of every species, in full and with the genus as an initial."""
    dump = read_taxdump(taxdump)
    species = dump.nodes.filter(pc.field("rank") == "species")["taxon"]
    names = dump.names.filter(
        (pc.field("name_class") == "scientific name") & pc.field("taxon").isin(species)
    )["name"]
    initialled = pc.replace_substring_regex(names, r"^([A-Z])[a-z]+ ([a-z]{3,})$", r"\1. \2")
    return NameIndex.build(pc.unique(pa.chunked_array(names.chunks + initialled.chunks)).to_pylist(), "exact")


def corpus_lines(texts: Sequence[str], preprocessor: Preprocessor) -> pa.Array:
    """The sentences of some texts, each as its terms with a space between them."""
    with Batch(texts) as batch:
        terms, term = preprocessor.terms(batch)
        kept = np.flatnonzero(term >= 0)
        opens = run_starts(batch.sentence[kept])
    first = np.flatnonzero(opens)
    sizes = np.diff(first, append=len(kept))
    for start, size in zip(first[sizes > MAX_LINE_TERMS], sizes[sizes > MAX_LINE_TERMS], strict=True):
        opens[start : start + size : MAX_LINE_TERMS] = True
    offsets = np.append(np.flatnonzero(opens), len(kept))
    return pc.binary_join(
        pa.ListArray.from_arrays(offsets, pa.array(terms, pa.string()).take(term[kept])), " "
    )
