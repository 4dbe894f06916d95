"""Build the model's three indexes from the names that `names` selects."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from normspark.embeddings.vectors import WordVectors
from normspark.groups import best_in_group
from normspark.taxa.binomials import Binomials
from normspark.taxa.entries import ENTRIES
from normspark.taxa.evidence import Evidence
from normspark.taxa.lexicon import Lexicon
from normspark.taxa.names import BINOMIAL, matching
from normspark.taxa.pairs import abbreviation_keys
from normspark.taxa.strains import MARKERS, Strains, designation_keys
from normspark.taxa.taxonomy import NO_TAXON, Level, Taxonomy
from normspark.text.batch import Batch
from normspark.text.names import NameIndex
from normspark.text.words import string_keys

_BATCH = 200_000
_MARKER = rf"\b(?:{'|'.join(MARKERS)})\.? "
_TWO_WORDS = r"^(?P<genus>\w+) (?P<epithet>\w+)$"
_CITATION = r"[,;]|\b(1[789]|20)[0-9]{2}\)?$"
_DESIGNATED = r"^(?P<anchor>[A-Z][a-z]+(?: [a-z]{3,})?) (?P<designation>.+)$"
_DESIGNATED_VIRUS = r"^(?P<anchor>.*?virus(?: [0-9]+)?) (?P<designation>[^(]+)$"


def build_lexicon(*tiers: Sequence[pa.Table]) -> Lexicon:
    """From tables of ENTRIES. A name in one tier hides that name in all later tiers."""
    table = ENTRIES.empty_table()
    for tier in map(pa.concat_tables, tiers):
        table = pa.concat_tables([table, tier.filter(pc.invert(_are_hidden(tier, table)))])
    table = matching(table, r"\pL")
    table = table.sort_by([("prior", "descending"), ("taxon", "ascending"), ("evidence", "ascending")])
    parts = table.filter(_is_exact(table)), table.filter(pc.invert(_is_exact(table)))
    table = pa.concat_tables(parts)
    return Lexicon(
        NameIndex.build(parts[0]["name"].to_pylist(), "exact"),
        NameIndex.build(parts[1]["name"].to_pylist(), "folded"),
        *(table[column].to_numpy() for column in ENTRIES.names[1:]),
    )


def _is_exact(table: pa.Table) -> pa.ChunkedArray:
    symbols = pa.array([Evidence.ACRONYM, Evidence.CELL_LINE, Evidence.STRAIN], pa.int8())
    return pc.or_(pc.utf8_is_alpha(table["name"]), pc.is_in(table["evidence"], symbols))


def _are_hidden(entries: pa.Table, by: pa.Table) -> pa.ChunkedArray:
    names, earlier = (pc.replace_substring(table["name"], "-", " ") for table in (entries, by))
    in_any_case = pc.utf8_lower(earlier.filter(pc.invert(_is_exact(by))))
    return pc.or_(pc.is_in(names, earlier), pc.is_in(pc.utf8_lower(names), in_any_case))


def build_binomials(
    latin: pa.Table, taxonomy: Taxonomy, english: Iterable[str], vectors: WordVectors | None
) -> Binomials:
    words = pc.extract_regex(pc.utf8_lower(latin["name"]), _TWO_WORDS).combine_chunks()
    latin, words = latin.filter(words.is_valid()), words.drop_null()
    genus, epithet = words.field("genus").dictionary_encode(), words.field("epithet").dictionary_encode()
    genera, epithets = genus.dictionary.to_pylist(), epithet.dictionary.to_pylist()
    genus_at, epithet_at = genus.indices.to_numpy(), epithet.indices.to_numpy()
    initials = np.array([ord(name[0].upper()) for name in genera], np.uint32)
    keys = abbreviation_keys(initials[genus_at], string_keys(epithets)[epithet_at])
    prior = latin["prior"].to_numpy().astype(np.float32)
    if vectors:
        rows = vectors.term_rows(genera)[genus_at], vectors.term_rows(epithets)[epithet_at]
        prior += _association(vectors, *rows)
    order = np.lexsort((latin["taxon"].to_numpy(), keys))
    named = pc.match_substring_regex(taxonomy.names, BINOMIAL).to_numpy(zero_copy_only=False)
    return Binomials(
        keys[order],
        latin["taxon"].to_numpy()[order],
        prior[order],
        genus_at[order],
        genus.dictionary,
        species_rows=np.flatnonzero(named & (taxonomy.level == Level.SPECIES)).astype(np.int32),
        english=np.unique(string_keys(sorted(english))),
    )


def _association(vectors: WordVectors, genus: np.ndarray, epithet: np.ndarray) -> np.ndarray:
    """Roughly the log of how often the corpus has the name: its rarer word's count, if the two are alike."""
    known = np.flatnonzero((genus >= 0) & (epithet >= 0))
    a, b = (vectors.vectors[rows[known]].astype(np.float64) for rows in (genus, epithet))
    cosine = np.sum(a * b, axis=1) / np.maximum(np.linalg.norm(a, axis=1) * np.linalg.norm(b, axis=1), 1e-9)
    association = np.zeros(len(genus), np.float32)
    count = np.minimum(vectors.counts[genus[known]], vectors.counts[epithet[known]])
    association[known] = np.log1p(count) * np.clip(cosine, 0, 1)
    return association


def build_strains(names: pa.Table, lexicon: Lexicon, taxonomy: Taxonomy) -> Strains:
    """Index each name of the form "species or genus, then designation"."""
    names = names.filter(taxonomy.levels(names["taxon"].to_numpy()) >= Level.SPECIES)
    names = names.filter(~pc.match_substring_regex(pc.field("name"), f"{BINOMIAL}|{_CITATION}"))
    parts = [part for chunk in names.to_batches(_BATCH) for part in _designations(chunk, lexicon, taxonomy)]
    nothing = np.empty(0, np.uint64), np.empty(0, np.int32), np.empty(0, bool)
    keys, taxon, is_whole = map(np.concatenate, zip(nothing, *parts, strict=True))
    # A whole designation beats the last part of another; then the broadest taxon wins.
    best = best_in_group(keys, is_whole * len(taxonomy.ids) + taxonomy.sizes(taxon))
    return Strains(keys[best], taxon[best])


def _designations(
    names: pa.RecordBatch, lexicon: Lexicon, taxonomy: Taxonomy
) -> Iterator[tuple[np.ndarray, ...]]:
    """(key, taxon, is whole) for "str. K-12 substr. MG1655", and for its last marked part, "MG1655"."""
    split = pc.coalesce(*(pc.extract_regex(names["name"], each) for each in (_DESIGNATED_VIRUS, _DESIGNATED)))
    taxa, split = names["taxon"].filter(split.is_valid()).to_numpy(), split.drop_null()
    anchors, whole = _anchors(split.field("anchor"), lexicon, taxonomy), split.field("designation")
    last = pc.replace_substring_regex(whole, f"^.+{_MARKER}", "")
    has_last = pc.not_equal(last, whole).to_numpy(zero_copy_only=False)
    for designations, wanted in (whole, anchors != NO_TAXON), (last, (anchors != NO_TAXON) & has_last):
        keys, row = _whole_keys(designations.filter(wanted).to_pylist(), anchors[wanted])
        yield keys, taxa[wanted][row], np.full(len(row), designations is whole)


def _anchors(names: pa.Array, lexicon: Lexicon, taxonomy: Taxonomy) -> np.ndarray:
    """The species or genus that each name stands for, or no taxon."""
    distinct = names.dictionary_encode()
    batch = Batch(distinct.dictionary.to_pylist())
    chosen = lexicon.lookup(batch, batch.documents()).choose(taxonomy)
    anchors = np.zeros(len(batch), np.int32)
    anchors[batch.doc[chosen.first]] = taxonomy.species(chosen.taxon)
    return anchors[distinct.indices.to_numpy()]


def _whole_keys(designations: list[str], anchors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The keys of those designations that can be read to their end, and their positions."""
    batch = Batch(designations)
    spans = batch.documents()
    rows, stop, keys = designation_keys(batch, spans, anchors)
    whole = stop == spans.stop[rows]
    return keys[whole], rows[whole]
