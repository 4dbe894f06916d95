"""The lexicon's entries: each name in its spellings, with the trust that it deserves out of context."""

import tomllib
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

import pyarrow as pa

from normspark.taxa import names
from normspark.taxa.evidence import Evidence
from normspark.taxa.spellings import cases, inflections, vernacular, virus_spellings, with_plural
from normspark.taxa.taxonomy import NO_TAXON, Taxonomy

ENTRIES = pa.schema({"name": pa.string(), "taxon": pa.int32(), "evidence": pa.int8(), "prior": pa.float32()})
USAGE = tomllib.loads(files("normspark.taxa").joinpath("usage.toml").read_text(encoding="utf-8"))
PLAIN = {form.lower() for word in USAGE["plain"] for form in with_plural(word)}
DOUBTFUL = {form for word in USAGE["doubtful"] for form in with_plural(word)}
OTHER_SENSE_PRIOR = -3.0
_COLOURS = ("white", "blue", "brown", "yellow", "copper", "orange")  # the "large blue" is a butterfly

# How many taxa a genus needs under it to be what its name usually means.
PROMINENT_MICROBE = 10  # Proteus
PROMINENT_SHORT_NAME = 50  # Xenopus, but not Scopus
PROMINENT_WORD = 300  # Eucalyptus, but not Cancer


class Entry(NamedTuple):
    name: str
    taxon: int
    evidence: Evidence
    prior: float = 0.0


def as_table(entries: Iterable[Entry]) -> pa.Table:
    columns = list(zip(*entries, strict=True))
    return pa.table(columns, schema=ENTRIES) if columns else ENTRIES.empty_table()


def as_listed(listed: pa.Table, evidence: Evidence) -> pa.Table:
    listed = listed.append_column("evidence", pa.repeat(int(evidence), len(listed)))
    return listed.select(ENTRIES.names).cast(ENTRIES)


@dataclass(frozen=True)
class Speller:
    """For the small share of the taxdump's names that need more than their listed form."""

    taxonomy: Taxonomy
    english: Set[str]

    def entries(self, listed: pa.Table) -> Iterator[Entry]:
        for entry in self._spell(listed):
            yield entry._replace(evidence=Evidence.DOUBTFUL) if entry.name in DOUBTFUL else entry

    def _spell(self, listed: pa.Table) -> Iterator[Entry]:
        uninomials = names.uninomials(listed)
        taxa = uninomials["taxon"].to_numpy()
        facts = self.taxonomy.sizes(taxa).tolist(), self.taxonomy.are_microbes(taxa).tolist()
        for (name, taxon, prior), size, is_microbe in zip(names.each(uninomials), *facts, strict=True):
            for form, evidence in self._uninomial(name, size, is_microbe):
                yield Entry(form, taxon, evidence, prior - (evidence == Evidence.VERNACULAR))
        for name, taxon, prior in names.each(names.common_names(listed)):
            evidence = self._unless_ordinary(name, Evidence.COMMON_NAME)
            if name.rpartition(" ")[2] in _COLOURS:
                evidence = Evidence.DOUBTFUL
            yield from (Entry(form, taxon, evidence, prior) for form in inflections(name))
        for name, taxon, prior in names.each(names.virus_names(listed, self.taxonomy)):
            for form, penalty in virus_spellings(name):
                yield Entry(form, taxon, Evidence.SCIENTIFIC_NAME, prior - penalty)
        for name, taxon, prior in names.each(names.acronyms(listed)):
            # Three letters have a dozen meanings each; "CAV-1" is caveolin as often as a virus.
            telling = sum(map(str.isalpha, name)) > 3 or (name[1].isdigit() and len(name) > 3)
            evidence = self._unless_ordinary(name, Evidence.ACRONYM, shortest=0)
            yield Entry(name, taxon, evidence if telling else Evidence.DOUBTFUL, prior)

    def _uninomial(self, name: str, size: int, is_microbe: bool) -> Iterator[tuple[str, Evidence]]:
        word = name.lower()
        if is_microbe and size >= PROMINENT_MICROBE and len(name) > 4:
            yield from ((name, Evidence.UNINOMIAL), (word, Evidence.UNINOMIAL))
            yield from vernacular(name)
        elif size >= PROMINENT_WORD and len(name) > 4:
            yield name, Evidence.UNINOMIAL
            if word not in self.english:
                yield word, Evidence.UNINOMIAL
        elif is_microbe and len(name) >= 8:  # the dictionary has such a word because of the microbe
            yield name, Evidence.UNINOMIAL
        else:
            shortest = 5 if is_microbe or size >= PROMINENT_SHORT_NAME else 8
            yield name, self._unless_ordinary(name, Evidence.UNINOMIAL, shortest)

    def _unless_ordinary(self, name: str, evidence: Evidence, shortest: int = 6) -> Evidence:
        word = name.lower()
        english = word in self.english and not word.endswith(("aceae", "idae", "virus"))
        ordinary = english or len(word) < shortest
        return Evidence.DOUBTFUL if ordinary and word not in PLAIN else evidence


def usage_entries(taxonomy: Taxonomy) -> Iterator[Entry]:
    """The names of `usage.toml`."""
    for kind, listed_id, name in _usage("names"):
        taxon, evidence = int(taxonomy.current(listed_id)), Evidence[kind.upper()]
        if not taxon and evidence < Evidence.CUE_WORD:
            evidence = Evidence.UNLISTED
        yield from (Entry(form, taxon, evidence) for form in _forms(kind, name))
    for kind, listed_id, name in _usage("other_senses"):
        if taxon := int(taxonomy.current(listed_id)):
            yield from (
                Entry(form, taxon, Evidence[kind.upper()], OTHER_SENSE_PRIOR) for form in _forms(kind, name)
            )
    for phrase in USAGE["blocked"]:
        yield from (Entry(form, NO_TAXON, Evidence.BLOCKED) for form in inflections(phrase))


def _usage(section: str) -> Iterator[tuple[str, int, str]]:
    for kind, by_taxon in USAGE[section].items():
        yield from ((kind, int(taxon), name) for taxon, listed in by_taxon.items() for name in listed)


def _forms(kind: str, name: str) -> list[str]:
    if kind in ("common_name", "cue_word"):
        return inflections(name)
    return [name] if kind in ("acronym", "cell_line") else cases(name)
