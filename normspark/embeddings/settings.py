"""What a corpus is made of, and how word vectors are trained on it."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from normspark.selection import Selection
from normspark.settings import Settings


class Preprocessing(Settings):
    stop_words: bool = Field(True, description="Drop grammatical words and punctuation")
    normalisation: Literal["none", "lemma", "stem"] = Field("none", description="Lemmas or Snowball stems")
    mask_numerals: bool = Field(False, description="Replace every number with one term")
    mask_species: Path | None = Field(None, description="A taxdump, whose species' names become one term")


class CorpusSettings(Settings):
    mesh: Path | None = Field(
        None, description="NLM's MeSH descriptor file, which a selection by terms needs"
    )
    select: Selection = Field(Selection(), description="The documents to take; by default, all")
    extra: list[Path] = Field([], description="More documents, all taken")
    holdout: list[Path] = Field([], description="Corpora whose documents are left out")
    preprocessing: Preprocessing = Preprocessing()
    shards: int | None = Field(None, ge=1, description="Files to write; by default, one a core")


class EmbeddingSettings(Settings):
    """Skip-gram with negative sampling. The defaults are those of the CONTES paper."""

    vector_size: int = Field(200, ge=1, description="Dimensions of a vector")
    window: int = Field(2, ge=1, description="Terms of context on each side")
    min_count: int = Field(0, ge=0, description="Rarer terms get no vector")
    learning_rate: float = Field(0.05, gt=0, description="The starting rate")
    negative: int = Field(5, ge=1, description="Negative samples for each positive one")
    subsampling: float = Field(0.001, ge=0, description="The frequency above which terms are thinned out")
    epochs: int = Field(5, ge=1, description="Passes over the corpus")
    seed: int = Field(1, ge=0, description="Only a single worker makes training repeatable")
    workers: int | None = Field(None, ge=1, description="Threads; by default, one a core")
    pretrained: Path | None = Field(None, description="Word2vec or gensim vectors to use instead of training")
