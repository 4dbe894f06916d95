"""Which of the taxdump's names go into the lexicon, in which spellings, and with what trust."""

import tomllib
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from normspark.taxa.evidence import Evidence
from normspark.taxa.spellings import vernacular, virus_spellings, with_plural
from normspark.taxa.taxonomy import BACTERIA, NO_TAXON, VIRUSES, Level, Taxonomy

USAGE = tomllib.loads(files(__package__).joinpath("usage.toml").read_text(encoding="utf-8"))
MICROBES = np.array([BACTERIA, VIRUSES, 2157, 4751])  # with archaea and fungi

# Subtracted from a taxon's log prior. A class that is not here, such as "authority", is left out.
CLASS_PENALTY = {
    "scientific name": 0,
    "genbank common name": 0,
    "genbank acronym": 0,
    **dict.fromkeys(["common name", "blast name", "acronym", "equivalent name", "type material"], 1),
    **dict.fromkeys(["synonym", "genbank synonym", "anamorph", "genbank anamorph", "teleomorph"], 2),
    **dict.fromkeys(["misspelling", "misnomer", "includes"], 5),
}
OTHER_SENSE_PRIOR = -3.0
PROMINENT = 300  # taxa under a genus for which an English word, such as "Eucalyptus", stands by default

BINOMIAL = r"^[A-Z][a-z]+ [a-z]{3,}(-[a-z]+)?$"
_UNINOMIAL = r"^[A-Z][a-z]{2,}$"
_COLLECTION_NUMBER = r"^[A-Z]{3,6} [0-9]{3,}$"
_PLAIN_WORDS = r"^\pL[\pL0-9' -]+$"
_PLACEHOLDER = (
    r"(?i)^(uncultured|unidentified|unclassified|unknown|other|environmental|not|mixed|artificial|synthetic)\b"
    r"|\b(bacterium|metagenome|vector|plasmid|sequences?|samples?|symbiont|clade|group|incertae|hybrid|cultivar)$"
)


class Name(NamedTuple):
    text: str
    taxon: int
    evidence: Evidence
    prior: float


def usable(names: pa.Table, taxonomy: Taxonomy, prominence: np.ndarray) -> pa.Table:
    """The taxdump's names, less authorities and bins such as "uncultured bacterium", each with a `prior`."""
    penalty = pa.array(CLASS_PENALTY.values()).take(pc.index_in(names["name_class"], pa.array(CLASS_PENALTY)))
    rows = taxonomy.rows(names["taxon"].to_numpy())
    binned = pc.match_substring_regex(taxonomy.names, "^(uncultured|unidentified|environmental) ").take(rows)
    names = names.append_column("prior", pc.subtract(pa.array(prominence[rows]), penalty))
    return names.filter(
        pc.and_(pc.invert(binned), pa.array(taxonomy.parent_ids[rows] != NO_TAXON))
    ).drop_null()


def matching(names: pa.Table, pattern: str) -> pa.Table:
    return names.filter(pc.match_substring_regex(pc.field("name"), pattern))


def latin_binomials(names: pa.Table, taxonomy: Taxonomy) -> pa.Table:
    names = matching(_real(names), BINOMIAL).filter(~_is_class("common name", "blast name"))
    taxa = names["taxon"].to_numpy()
    return names.filter((taxonomy.levels(taxa) >= Level.SPECIES) & ~taxonomy.is_under(taxa, VIRUSES))


def collection_numbers(names: pa.Table) -> pa.Table:
    """Type strains, such as ATCC 11775."""
    return matching(names.filter(_is_class("type material")), _COLLECTION_NUMBER)


@dataclass(frozen=True)
class Speller:
    """Spells the names that need more than their listed form: a small share, so one at a time."""

    taxonomy: Taxonomy
    english: Set[str]

    def names(self, names: pa.Table) -> Iterator[Name]:
        names = _real(matching(names, _PLAIN_WORDS))
        is_common = _is_class("common name", "blast name")
        others = names.filter(~is_common & ~_is_class("acronym", "type material"))
        viral = self.taxonomy.is_under(others["taxon"].to_numpy(), VIRUSES)
        yield from self._uninomials(matching(others, _UNINOMIAL))
        yield from self._common_names(names.filter(is_common))
        yield from self._acronyms(matching(names.filter(_is_class("acronym")), "^[^ ]+$"))
        for text, taxon, prior in _rows(
            matching(others.filter(viral), r"(?i)vir(us|oid)\b.* |phage .| .*(vir(us|oid)|phage)| subtype$")
        ):
            yield from (Name(each, taxon, Evidence.SCIENTIFIC_NAME, prior) for each in virus_spellings(text))
        for text, taxon, prior in _rows(matching(others.filter(viral), r"^H[0-9]+N[0-9]+$")):
            yield Name(text, taxon, Evidence.ACRONYM, prior)
        for text, taxon, prior in _rows(matching(others.filter(~viral), r"^[A-Z][a-z]+ [a-z]+ complex$")):
            yield Name(text, taxon, Evidence.SCIENTIFIC_NAME, prior)

    def _uninomials(self, names: pa.Table) -> Iterator[Name]:
        taxa = names["taxon"].to_numpy()
        microbial = self.taxonomy.is_under(taxa[:, None], MICROBES).any(axis=1).tolist()
        facts = zip(_rows(names), microbial, self.taxonomy.sizes(taxa).tolist(), strict=True)
        for (text, taxon, prior), is_microbe, size in facts:
            ordinary = text.lower() in self.english
            if len(text) <= 4 or (ordinary and size < (10 if is_microbe else PROMINENT)):
                yield Name(text, taxon, Evidence.DOUBTFUL, prior)
                continue
            yield Name(text, taxon, Evidence.UNINOMIAL, prior)
            if size >= (10 if is_microbe else PROMINENT) and (is_microbe or not ordinary):
                yield Name(text.lower(), taxon, Evidence.UNINOMIAL, prior)
            if is_microbe and size >= 10:
                for word, evidence in vernacular(text):
                    yield from (Name(each, taxon, evidence, prior - 1) for each in _cases(word))

    def _common_names(self, names: pa.Table) -> Iterator[Name]:
        for text, taxon, prior in _rows(names):
            # "Spot", "permit" and "drum" are fishes; a word that is also a verb is seldom the organism.
            word = text.lower().removesuffix("s")
            stems = word, word + word[-1], word.removesuffix("e")
            doubtful = len(word) <= 3 or any(stem + "ing" in self.english for stem in stems)
            evidence = Evidence.DOUBTFUL if doubtful else Evidence.COMMON_NAME
            yield from (
                Name(each, taxon, evidence, prior) for form in with_plural(text) for each in _cases(form)
            )

    def _acronyms(self, names: pa.Table) -> Iterator[Name]:
        for text, taxon, prior in _rows(names):
            doubtful = (sum(map(str.isalpha, text)) < 4 and "V-" not in text) or text.lower() in self.english
            yield Name(text, taxon, Evidence.DOUBTFUL if doubtful else Evidence.ACRONYM, prior)


def usage_names(taxonomy: Taxonomy) -> Iterator[Name]:
    """The names of `usage.toml`."""
    for kind, by_taxon in USAGE["names"].items():
        for listed, texts in by_taxon.items():
            taxon = int(taxonomy.current(int(listed)))
            symbols = kind in ("acronym", "cell_line")
            for text in texts:
                forms = [text] if symbols else [each for form in with_plural(text) for each in _cases(form)]
                if kind == "other_sense":
                    evidence = Evidence.ACRONYM if text.isupper() else Evidence.COMMON_NAME
                    yield from (Name(form, taxon, evidence, OTHER_SENSE_PRIOR) for form in forms if taxon)
                else:
                    evidence = Evidence[kind.upper()]
                    if not taxon and evidence < Evidence.CUE_WORD:
                        evidence = Evidence.UNLISTED
                    yield from (Name(form, taxon, _as_latin(text, evidence), 0.0) for form in forms)
    for text in USAGE["blocked"]:
        yield from (Name(form, NO_TAXON, Evidence.BLOCKED, 0.0) for form in with_plural(text))


def with_doubts(names: Iterable[Name]) -> Iterator[Name]:
    doubtful = {form for word in USAGE["doubtful"] for form in with_plural(word.lower())}
    for name in names:
        yield name._replace(evidence=Evidence.DOUBTFUL) if name.text.lower() in doubtful else name


def _as_latin(text: str, evidence: Evidence) -> Evidence:
    """A name that is listed with a capital, like "Drosophila", is no proper name for having one."""
    return (
        Evidence.UNINOMIAL
        if evidence == Evidence.COMMON_NAME and text.istitle() and text.isalpha()
        else evidence
    )


def _cases(text: str) -> list[str]:
    """A single word is matched as written, so it needs its capital for the start of a sentence."""
    return [text, text.capitalize()] if text.isalpha() and text.islower() else [text]


def _real(names: pa.Table) -> pa.Table:
    return names.filter(~pc.match_substring_regex(pc.field("name"), _PLACEHOLDER))


def _is_class(*classes: str) -> pc.Expression:
    return pc.field("name_class").isin([*classes, *(f"genbank {name}" for name in classes)])


def _rows(names: pa.Table) -> Iterator[tuple[str, int, float]]:
    return zip(*(names[column].to_pylist() for column in ("name", "taxon", "prior")), strict=True)
