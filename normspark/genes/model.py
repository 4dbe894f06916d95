"""The gene model: rows for the genes and gene families that a text names, each gene with its organism."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from normspark.arrays import members, offsets_of
from normspark.genes.cues import NO_ORGANISM, Cues
from normspark.genes.joint import JointScorer
from normspark.genes.lexicon import Lexicon, curies
from normspark.genes.paper import PaperScorer, PaperSpotter
from normspark.genes.proposals import Scan
from normspark.genes.senses import Scored, Senses
from normspark.genes.spotter import Spotted, Spotter
from normspark.genes.variants import Route
from normspark.groups import Groups, best_in_group
from normspark.model import Links, Vocabulary
from normspark.taxa import taxonomy
from normspark.taxa.model import TaxonModel
from normspark.text.batch import Batch
from normspark.text.spans import Spans

GENE, FAMILY = "gene", "gene_family"
LIKELY = 0.5
BEST_LINK = 0.35  # a name's best gene needs less: cross-validated F1 peaks here
MEMBER_LINK = 0.6  # a family's name, such as PI3K, stands for one member only where corpora agree on it
GIVEN_LINK = 0.2  # a given span is known to be a name
_MOST_GENES = 3
_WANTED_BOOST = 3
_DOUBT = 0.1
_METHODS = pa.array(
    [*(route.name.lower() for route in Route if route != Route.NONE), "abbreviation", "unlinked"]
)


@dataclass(frozen=True, eq=False)
class GeneModel:
    lexicon: Lexicon
    taxa: TaxonModel | None
    spotter: Spotter | PaperSpotter
    scorer: JointScorer | PaperScorer
    only_species: tuple[int, ...] = ()  # if any are given, the genes of other species stay unlinked

    @property
    def entity_types(self) -> tuple[str, ...]:
        return GENE, FAMILY

    def accepts(self, span_type: str) -> bool:
        return span_type in (GENE, FAMILY, "")

    def find(self, batch: Batch) -> Links:
        senses = self._senses(batch, self.spotter.find(Scan(batch, self.lexicon.gazetteer)))
        return self._links(senses, senses.spotted.spans, np.arange(len(senses.groups.of)), given=False)

    def link(self, batch: Batch, spans: Spans) -> Links:
        worded = np.flatnonzero(spans.stop > spans.first)
        worded = worded[np.argsort(spans.first[worded], kind="stable")]
        senses = self._senses(batch, self.spotter.accept(Scan(batch, self.lexicon.gazetteer), spans[worded]))
        mention = np.full(len(spans), -1)
        mention[worded] = np.arange(len(worded))
        return self._links(senses, spans, mention, given=True)

    def _senses(self, batch: Batch, spotted: Spotted) -> Senses:
        return Senses.of(batch, spotted, Cues.find(batch, self.taxa, self.lexicon.species))

    def vocabulary(self) -> Vocabulary:
        genes = self.lexicon.genes
        concepts = {
            "concept_id": curies(genes.ids),
            "label": genes.symbols,
            "entity_type": pa.repeat(GENE, len(genes.ids)),
            "taxon_id": taxonomy.curies(genes.taxon),
        }
        return Vocabulary(
            pa.table(concepts),
            pa.schema({"concept_id": pa.string(), "parent_id": pa.string()}).empty_table(),
            pa.table({"alias": curies(genes.former_ids), "concept_id": curies(genes.ids[genes.former_row])}),
        )

    def choose(self, scored: Scored, least: np.ndarray) -> Scored:
        """Each sense's genes, best first: the likely ones, and each member's best if it has its `least`."""
        genes = self.lexicon.genes
        chance = scored.chance
        if self.only_species:
            wanted = np.isin(genes.species[scored.gene], self.only_species)
            # The user's choice settles a doubt between orthologues, but does not overrule the text.
            best_orthologue = Groups(scored.sense, genes.group[scored.gene]).max(chance)
            chance = wanted * np.minimum(_WANTED_BOOST * chance, best_orthologue)
        chosen = chance >= LIKELY
        best = best_in_group(scored.sense << 8 | scored.member, chance)
        chosen[best] = chance[best] >= least[scored.sense[best]]
        # A name that fits many genes of one species, as "histone H4" does, is none of them.
        crowd = Groups(scored.sense, scored.member, genes.species[scored.gene]).sum(chosen)
        rows = np.flatnonzero(chosen & (crowd <= _MOST_GENES))
        rows = rows[np.lexsort((scored.gene[rows], -chance[rows], scored.sense[rows]))]
        return Scored(*(column[rows] for column in scored._replace(chance=chance)))

    def _links(self, senses: Senses, spans: Spans, mention: np.ndarray, given: bool) -> Links:
        """Rows for `spans`, each of which is a `mention` of the senses, or -1."""
        genes, spotted = self.lexicon.genes, senses.spotted
        scored = self.scorer.score(senses, self.lexicon)
        # "Chicken IL-6" is no gene of the lexicon's species, whatever a scorer makes of it.
        is_foreign = senses.organism[scored.sense] < NO_ORGANISM
        names_family = self.lexicon.gazetteer.names_family(senses.batch, senses.spans)
        is_guess = names_family[scored.sense] & (scored.member == 0) & (scored.chance < MEMBER_LINK)
        allowed = scored._replace(chance=scored.chance * ~is_foreign * ~is_guess)
        # Where organisms with no lexicon recur, a doubtful link is mostly to a namesake of their gene.
        foreign_cues = np.bincount(senses.cues.doc, senses.cues.organism < NO_ORGANISM, len(senses.batch))
        beside_foreign = foreign_cues[senses.doc] > 1
        chosen = self.choose(allowed, np.where(beside_foreign, LIKELY, GIVEN_LINK if given else BEST_LINK))
        sense = np.append(senses.groups.of, -1)[mention]
        family = np.maximum(spotted.family, names_family[senses.groups.of])
        chance, family = np.append(spotted.chance, 0)[mention], np.append(family, 0)[mention]
        linked, pair = members(offsets_of(np.bincount(chosen.sense, minlength=len(senses))), sense)
        unlinked = np.setdiff1d(np.flatnonzero(given | (chance >= LIKELY)), linked)
        is_family = family[unlinked] >= LIKELY

        span = np.append(linked, unlinked)
        order = np.argsort(span, kind="stable")
        gene, is_null = np.append(chosen.gene[pair], 0 * unlinked)[order], order >= len(linked)
        organism = np.append(_organisms(senses, scored, genes.species), taxonomy.NO_TAXON)[sense[unlinked]]
        type_chance = np.maximum(family, 1 - family)
        return Links(
            spans,
            span=span[order],
            entity_type=pa.array([GENE, FAMILY]).take(np.append(0 * linked, is_family)[order]),
            concept_id=curies(genes.ids[gene], is_null),
            label=genes.symbols.take(pa.array(gene, mask=is_null)),
            score=np.append(chosen.chance[pair], (chance * type_chance)[unlinked])[order].round(4),
            method=_METHODS.take(np.append(chosen.route[pair], np.full(len(unlinked), len(Route)))[order]),
            taxon_id=taxonomy.curies(np.append(genes.taxon[chosen.gene[pair]], organism * ~is_family)[order]),
        )


def _organisms(senses: Senses, scored: Scored, species: np.ndarray) -> np.ndarray:
    """Each sense's organism where there is little doubt: its modifier, or the document's main species."""
    main = senses.cues.main_species(len(senses.batch))[senses.doc]
    # In a paper on a microbe, a name that may well be the host's is not put down to the microbe.
    elsewhere = species[scored.gene] != main[scored.sense]
    doubted = np.bincount(scored.sense, scored.chance * elsewhere, len(senses)) >= _DOUBT
    return np.where(senses.modifier >= 0, np.append(senses.cues.species, 0)[senses.modifier], main * ~doubted)
