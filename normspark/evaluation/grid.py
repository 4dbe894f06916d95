"""What a sweep screens: grids of window, vector size, preprocessing and training set."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import Field, PositiveInt, model_validator

from normspark.concepts.settings import DEFAULT_TYPE, Method, TrainingSet
from normspark.embeddings.settings import EmbeddingSettings
from normspark.settings import Settings
from normspark.text.preprocess import Normalisation

_DEFAULTS = EmbeddingSettings()


class Embedding(NamedTuple):
    """The factors that decide a set of word vectors."""

    window: int
    vector_size: int
    stop_words: bool
    normalisation: Normalisation
    mask_numerals: bool
    mask_species: bool


class Run(NamedTuple):
    embedding: Embedding
    seed: int
    train_on: TrainingSet

    @property
    def name(self) -> str:
        return "-".join(map(str, (*self.embedding, self.seed, self.train_on))).lower()


@dataclass(frozen=True)
class Trial:
    """One task: train a set of word vectors, then a linker on each training set."""

    embedding: Embedding
    seed: int
    training_sets: tuple[TrainingSet, ...]


class Grid(Settings):
    """Every combination of these values is run."""

    name: str = Field(
        min_length=1, description="Names the grid's rows in the table, and its panel in the plot"
    )
    window: list[PositiveInt] = Field([_DEFAULTS.window], min_length=1)
    vector_size: list[PositiveInt] = Field([_DEFAULTS.vector_size], min_length=1)
    stop_words: list[bool] = Field([True], min_length=1)
    normalisation: list[Normalisation] = Field(["none"], min_length=1)
    mask_numerals: list[bool] = Field([False], min_length=1)
    mask_species: list[bool] = Field([False], min_length=1)
    train_on: list[TrainingSet] = Field(["both"], min_length=1)

    def points(self) -> Iterator[tuple[Embedding, TrainingSet]]:
        embeddings = (
            Embedding(*values) for values in product(*(getattr(self, f) for f in Embedding._fields))
        )
        return iter(dict.fromkeys(product(embeddings, self.train_on)))


class SweepSettings(Settings):
    documents: list[Path] = Field(min_length=1, description="The text to train word vectors on")
    max_documents: PositiveInt | None = Field(None, description="Take only the first so many")
    ontology: Path = Field(description="An OBO or OWL file")
    type: str = Field(DEFAULT_TYPE, min_length=1, description="The type of the mentions to link")
    roots: list[str] = Field([], description="Keep only the concepts at or under these ids")
    method: Method = Field("contes", description="The linker to train at each point")
    examples: list[Path] = Field([], description="Annotated documents to train on")
    gold: list[Path] = Field(
        min_length=1, description="Annotated documents to score on; kept out of training"
    )
    taxdump: Path | None = Field(None, description="The species to mask, for `mask_species`")
    epochs: PositiveInt = Field(_DEFAULTS.epochs, description="Passes over the text")
    min_count: int = Field(_DEFAULTS.min_count, ge=0, description="Rarer terms get no vector")
    repeats: PositiveInt = Field(3, description="Runs of each point, with seeds 1, 2 and so on")
    grid: list[Grid] = Field(min_length=1)

    @model_validator(mode="after")
    def _check_grids(self) -> Self:
        if len({grid.name for grid in self.grid}) < len(self.grid):
            raise ValueError("two grids have the same name; give each its own")
        for grid in self.grid:
            if any(grid.mask_species) and not self.taxdump:
                raise ValueError(f"grid {grid.name!r} masks species; set `taxdump`")
            if "examples" in grid.train_on and not self.examples:
                raise ValueError(f"grid {grid.name!r} trains on examples; set `examples`")
        return self

    def runs_of(self, embedding: Embedding, train_on: TrainingSet) -> list[Run]:
        return [Run(embedding, seed, train_on) for seed in range(1, self.repeats + 1)]

    def runs(self) -> list[Run]:
        """A point that several grids share is run once."""
        points = dict.fromkeys(point for grid in self.grid for point in grid.points())
        return [run for point in points for run in self.runs_of(*point)]


def as_trials(runs: Iterable[Run]) -> list[Trial]:
    """Runs that can share their word vectors, with the slowest first so that no core idles at the end."""
    shared = defaultdict(list)
    for run in runs:
        shared[run.embedding, run.seed].append(run.train_on)
    trials = [Trial(embedding, seed, tuple(sets)) for (embedding, seed), sets in shared.items()]
    return sorted(trials, key=lambda trial: -trial.embedding.window * trial.embedding.vector_size)
