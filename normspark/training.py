"""Train a model of any kind and save it: what `normspark train` and `normspark run` both do."""

from pathlib import Path

from normspark import storage
from normspark.concepts.settings import ConceptSettings
from normspark.embeddings.vectors import WordVectors
from normspark.genes.settings import GeneSettings
from normspark.model import Model
from normspark.progress import say
from normspark.taxa.settings import TaxonSettings

ModelSettings = ConceptSettings | GeneSettings | TaxonSettings


def train(
    settings: ModelSettings, out: Path, embeddings: Path | None = None, taxa: Path | None = None
) -> str:
    """Returns the fingerprint. `taxa` is the taxon model that feeds a gene model."""
    storage.check_replaceable(out)
    vectors = storage.load(embeddings, WordVectors) if embeddings else None
    model: Model
    match settings:
        case ConceptSettings():
            from normspark.concepts.train import train_concepts

            model = train_concepts(settings, vectors)
        case TaxonSettings():
            from normspark.taxa.train import train_taxa

            model = train_taxa(settings, vectors)
        case GeneSettings():
            from normspark.genes.train import train_genes
            from normspark.taxa.model import TaxonModel

            model = train_genes(settings, vectors, storage.load(taxa, TaxonModel) if taxa else None)
    fingerprint = storage.save(model, out)
    say(f"Wrote the {model.entity_types[0]} model {fingerprint} to {out}")
    return fingerprint
