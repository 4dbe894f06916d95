"""Which of the taxdump's names are worth indexing, by kind. Tables have `name`, `taxon` and `prior`."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from normspark.taxa.taxonomy import NO_TAXON, VIRUSES, Level, Taxonomy

# Subtracted from a taxon's log prior. A class that is not here, such as "in-part", is left out.
CLASS_PENALTY = {
    **dict.fromkeys(["scientific name", "genbank common name", "genbank acronym"], 0),
    **dict.fromkeys(["common name", "blast name", "acronym", "equivalent name", "type material"], 1),
    **dict.fromkeys(["synonym", "genbank synonym", "anamorph", "genbank anamorph", "teleomorph"], 2),
    **dict.fromkeys(["misspelling", "misnomer"], 3),
    **dict.fromkeys(["includes", "authority"], 5),
}

BINOMIAL = r"^[A-Z][a-z]+ [a-z]{2,}(-[a-z]+)?$"
_WITH_AUTHORS = r'^"?([A-Z][a-z]+ [a-z]{3,})"? [(A-Z].* \(?[0-9]{4}\b.*$'
_BIN = r"^(uncultured|unidentified|environmental) |^\w+ sp\.$"
_PLACEHOLDER = (
    r"(?i)^(uncultured|unidentified|unclassified|unknown|other|not|mixed|artificial|synthetic)\b|"
    r"\b(bacterium|metagenomes?|vectors?|plasmids?|sequences?|samples?|symbiont|clade|group|hybrid|species|spp?)$"
)


def as_written(names: pa.Table) -> pa.Table:
    """Papers drop "Candidatus", and the brackets that NCBI puts around a doubted genus."""
    return _rewritten(names, r"^(?:Candidatus |\[(\w+)\])", r"\1")


def usable(names: pa.Table, taxonomy: Taxonomy, prominence: np.ndarray) -> pa.Table:
    """All but the names of bins such as "uncultured bacterium". `prominence` is a log prior for each row."""
    penalty = pa.array(CLASS_PENALTY.values()).take(pc.index_in(names["name_class"], pa.array(CLASS_PENALTY)))
    rows = taxonomy.rows(names["taxon"].to_numpy())
    names = names.append_column("prior", pc.subtract(pa.array(prominence[rows]), penalty))
    is_bin = pc.match_substring_regex(taxonomy.names, _BIN).to_numpy(zero_copy_only=False)
    names = names.filter((~is_bin & (taxonomy.parent_ids != NO_TAXON))[rows]).drop_null()
    return names.filter(~pc.match_substring_regex(pc.field("name"), _PLACEHOLDER))


def matching(names: pa.Table, pattern: str) -> pa.Table:
    return names.filter(pc.match_substring_regex(pc.field("name"), pattern))


def common_names(names: pa.Table) -> pa.Table:
    return matching(names.filter(_is_class("common name", "blast name")), r"^\pL[\pL0-9' -]+$")


def formal_names(names: pa.Table) -> pa.Table:
    return names.filter(~_is_class("common name", "blast name", "acronym", "type material", "authority"))


def latin_binomials(names: pa.Table, taxonomy: Taxonomy) -> pa.Table:
    """Some former names survive only with their authors attached, so those are cut off."""
    listed = matching(formal_names(names), BINOMIAL)
    cited = _rewritten(matching(names, _WITH_AUTHORS), _WITH_AUTHORS, r"\1")
    names = pa.concat_tables([listed, cited.filter(pc.invert(pc.is_in(cited["name"], listed["name"])))])
    taxa = names["taxon"].to_numpy()
    return names.filter((taxonomy.levels(taxa) >= Level.SPECIES) & ~taxonomy.is_under(taxa, VIRUSES))


def species_complexes(names: pa.Table) -> pa.Table:
    return matching(formal_names(names), r"^[A-Z][a-z]+ [a-z]+ (species )?complex$")


def uninomials(names: pa.Table) -> pa.Table:
    return matching(formal_names(names), r"^[A-Z][a-z]{2,}$")


def virus_names(names: pa.Table, taxonomy: Taxonomy) -> pa.Table:
    """Names of several words. Those of single isolates, with their brackets and slashes, are left out."""
    names = matching(formal_names(names), r"^[\pL0-9'-]+( [\pL0-9'-]+)+$")
    names = matching(names, r"(?i)virus|viroid|phage|^H[0-9]+N[0-9]+ subtype$")
    return names.filter(taxonomy.is_under(names["taxon"].to_numpy(), VIRUSES))


def acronyms(names: pa.Table) -> pa.Table:
    influenza_subtypes = matching(formal_names(names), r"^H[0-9]+N[0-9]+$")
    return pa.concat_tables(
        [matching(names.filter(_is_class("acronym")), r"^\pL[\pL0-9-]+$"), influenza_subtypes]
    )


def collection_numbers(names: pa.Table) -> pa.Table:
    """Type strains, such as ATCC 11775."""
    return matching(names.filter(_is_class("type material")), r"^[A-Z]{3,6} [0-9]{3,}$")


def each(names: pa.Table) -> Iterator[tuple[str, int, float]]:
    return zip(*(names[column].to_pylist() for column in ("name", "taxon", "prior")), strict=True)


def _rewritten(names: pa.Table, pattern: str, replacement: str) -> pa.Table:
    rewritten = pc.replace_substring_regex(names["name"], pattern, replacement)
    return names.set_column(names.column_names.index("name"), "name", rewritten)


def _is_class(*classes: str) -> pc.Expression:
    return pc.field("name_class").isin([*classes, *(f"genbank {name}" for name in classes)])
