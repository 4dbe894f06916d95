"""A document's own abbreviations: "hepatitis C virus (HCV)" makes HCV a taxon, "heat shock (HS)" unmakes HS."""

import re

import numpy as np

from normspark.taxa.evidence import Evidence, Mentions
from normspark.taxa.taxonomy import NO_TAXON, VIRUSES, Level, Taxonomy
from normspark.text.batch import Batch

# What may stand between a name and its short form's bracket: "porcine circovirus type 2 (PCV2)".
_TRAILER = re.compile(r"([ -]?(?:(?i:(sub|sero|geno)?types?|strains?|serovar|complex)|[A-Z0-9]{1,3})\b)*")
_VIRUS = re.compile(r".*virus(es)?( (sero|geno)?type)?([ -]\w{1,3})?", re.IGNORECASE)
_NAMES = (Evidence.ADJECTIVE, Evidence.DOUBTFUL)


def apply_definitions(batch: Batch, mentions: Mentions, taxonomy: Taxonomy) -> Mentions:
    """`mentions` in text order, with every defined short form given the meaning of its long form."""
    definitions = batch.abbreviations
    uses, definition = definitions.uses
    if not len(uses):
        return mentions
    source = _defining_mentions(batch, mentions, taxonomy)[definition]
    defined = mentions[source[source >= 0]].moved_to(uses[source >= 0], Evidence.DEFINED_ACRONYM)

    # An acronym of the lexicon stands where its long form is some virus, whatever the wording.
    symbols = np.flatnonzero(mentions.rest_on(Evidence.ACRONYM, Evidence.DOUBTFUL, Evidence.CELL_LINE))
    meaning = definitions.definition(mentions.spans[symbols])
    symbols, meaning = symbols[meaning >= 0], meaning[meaning >= 0]
    viral = np.array([bool(_VIRUS.fullmatch(text)) for text in batch.texts(definitions.long[meaning])], bool)
    viral &= taxonomy.is_under(mentions.taxon[symbols], VIRUSES)
    kept = np.ones(len(mentions), bool)
    kept[symbols[~viral & ~mentions.rest_on(Evidence.CELL_LINE)[symbols]]] = False
    return Mentions.concat(defined, mentions[kept]).longest()


def _defining_mentions(batch: Batch, mentions: Mentions, taxonomy: Taxonomy) -> np.ndarray:
    """For each definition, the mention that its short form stands for, or -1."""
    short, long = batch.abbreviations.short, batch.abbreviations.long
    names = np.flatnonzero(mentions.are_rows & ~mentions.rest_on(*_NAMES))
    before = np.searchsorted(mentions.stop[names], long.stop, "right") - 1
    source = np.append(names, -1)[before]
    rows = np.flatnonzero((source >= 0) & (np.append(mentions.stop, 0)[source] > long.first))
    name = mentions[source[rows]]

    # "Lactic acid bacteria (LAB)" are not all bacteria: a higher taxon must be the whole long form.
    broad = (taxonomy.levels(name.taxon) == Level.HIGHER) & (name.taxon != NO_TAXON)
    broad &= ~taxonomy.is_under(name.taxon, VIRUSES) & (name.first > long.first[rows])
    ends = zip(batch.end[name.stop - 1].tolist(), batch.end[long.stop[rows] - 1].tolist(), strict=True)
    closes = [bool(_TRAILER.fullmatch(batch.text, start, end)) for start, end in ends]
    symbolic = [not text.islower() and " " not in text for text in batch.texts(short[rows])]
    defining = np.full(len(short), -1)
    rows = rows[np.array(closes, bool) & np.array(symbolic, bool) & ~broad]
    defining[rows] = source[rows]
    return defining
