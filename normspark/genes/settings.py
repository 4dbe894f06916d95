"""What a gene model is trained from."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from normspark.learning.linear import Learner
from normspark.settings import Settings


class GeneSettings(Settings):
    kind: Literal["genes"] = "genes"
    gene_info: list[Path] = Field(min_length=1, description="NCBI `gene_info` files, or folders of them")
    examples: list[Path] = Field([], description="Documents whose gene mentions are marked and linked")
    base: Path | None = Field(None, description="A trained gene model that is to get the new lexicon")
    holdout: list[Path] = Field([], description="Corpora whose documents are dropped from all training data")
    gene2pubmed: Path | None = Field(None, description="NCBI's `gene2pubmed`, for publication counts")
    orthologs: Path | None = Field(None, description="NCBI's `gene_orthologs`, to share names and counts")
    history: Path | None = Field(None, description="NCBI's `gene_history`, for replaced ids and old symbols")
    swissprot: Path | None = Field(None, description="`uniprot_sprot.dat`, for protein names")
    famplex: Path | None = Field(None, description="FamPlex's `grounding_map.csv`, for family names")
    bc2gm: Path | None = Field(None, description="The BC2GM `train` folder: more sentences for the tagger")
    unlabelled: list[Path] = Field([], description="Plain abstracts, to learn which names are rarely genes")
    noisy: list[Path] = Field([], description="Documents of which only the list of genes is used")
    only_taxa: list[int] = Field([], description="Link only the genes of these NCBI taxa; by default, all")
    learner: Literal["default"] | Learner = Field("default", description="`default`, or one of the paper's")
    decomposed: bool = Field(True, description="Whether the paper's learners share features across organisms")
    diseases: Path | None = Field(
        None, description="A disease ontology, for a feature of the paper's learners"
    )
