"""Train a gene model, or give a trained one another lexicon."""

from collections.abc import Set
from dataclasses import replace

import numpy as np

from normspark import storage
from normspark.embeddings.vectors import WordVectors
from normspark.errors import InputError
from normspark.formats.bc2gm import read_bc2gm
from normspark.formats.documents import held_out_ids, read_documents, source_id
from normspark.genes.examples import FOLDS, Examples, distinct_documents, sample_texts, with_gene_lists
from normspark.genes.joint_training import JointTraining
from normspark.genes.lexicon import Lexicon
from normspark.genes.lexicon_building import build_lexicon
from normspark.genes.model import GeneModel
from normspark.genes.paper_training import disease_names, train_paper
from normspark.genes.settings import GeneSettings
from normspark.genes.spotter_training import train_spotter
from normspark.progress import say_counts, step
from normspark.taxa.model import TaxonModel

_PLAIN_TEXTS = 80_000


def train_genes(settings: GeneSettings, vectors: WordVectors | None, taxa: TaxonModel | None) -> GeneModel:
    if settings.base and (settings.examples or settings.noisy):
        raise InputError("a base model is not trained again; give either a base or examples")
    base = storage.load(settings.base, GeneModel) if settings.base else None
    taxa = taxa or (base.taxa if base else None)
    unseen = held_out_ids(settings.holdout)
    annotated = distinct_documents(settings.examples, unseen)
    unseen |= {source_id(document.id) for document in annotated}
    noisy = distinct_documents(settings.noisy, unseen, read_documents)
    # A training paper must not count towards the fame of its own genes, as an unseen paper does not.
    unseen |= {source_id(document.id) for document in noisy}
    with step("Building the gene lexicon"):
        lexicon = build_lexicon(settings, taxa.taxonomy if taxa else None, unseen)
    say_counts("Lexicon", {"species": len(lexicon.species), "genes": len(lexicon.genes.ids)})
    only_species = _chosen_species(settings, lexicon, taxa)
    if base:
        return replace(base, lexicon=lexicon, taxa=taxa, only_species=only_species)

    listed = with_gene_lists(noisy, settings.gene2pubmed, lexicon.genes)
    examples = Examples.of(annotated, listed, read_bc2gm(settings.bc2gm) if settings.bc2gm else [])
    _check(examples, lexicon)
    return replace(_learn(settings, examples, lexicon, vectors, taxa, unseen), only_species=only_species)


def _learn(
    settings: GeneSettings,
    examples: Examples,
    lexicon: Lexicon,
    vectors: WordVectors | None,
    taxa: TaxonModel | None,
    unseen: Set[str],
) -> GeneModel:
    if settings.learner != "default":
        with step(f"Training the paper's tagger and {settings.learner} classifier"):
            diseases = disease_names(settings.diseases)
            parts = train_paper(
                examples, lexicon, taxa, vectors, diseases, settings.learner, settings.decomposed
            )
        return GeneModel(lexicon, taxa, *parts)
    with step("Learning to find gene names"):
        plain = sample_texts(settings.unlabelled, unseen, _PLAIN_TEXTS)
        spotter, spotted = train_spotter(examples, lexicon.gazetteer, vectors, plain)
    with step("Learning to link genes"):
        scorer = JointTraining(examples, spotted, lexicon, taxa).scorer(spotter, plain)
    return GeneModel(lexicon, taxa, spotter, scorer)


def _chosen_species(settings: GeneSettings, lexicon: Lexicon, taxa: TaxonModel | None) -> tuple[int, ...]:
    """The lexicon's species that lie under the wanted taxa, or that a wanted strain belongs to."""
    chosen: set[int] = set()
    for taxon in settings.only_taxa:
        under = taxa.taxonomy.is_under(lexicon.species, taxa.taxonomy.species(taxon)) if taxa else False
        found = lexicon.species[under | (lexicon.species == taxon)]
        if not len(found):
            raise InputError(
                f"no gene_info file has genes of taxon {taxon}; add its file, or check the number"
            )
        chosen.update(found.tolist())
    return tuple(sorted(chosen))


def _check(examples: Examples, lexicon: Lexicon) -> None:
    linked = len(np.unique(examples.doc[examples.links(lexicon.genes)[0]]))
    say_counts("Examples", {"documents_with_linked_genes": linked, "mentions": len(examples.spans)})
    if linked < FOLDS or not examples.has_spans.any():
        raise InputError(
            f"the examples have {linked} documents that link a mention to an NCBI Gene id of the lexicon, "
            f"and training needs {FOLDS}; give a corpus with marked genes as examples, or a model as base"
        )
