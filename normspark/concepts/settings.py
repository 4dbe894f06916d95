"""What a user can choose when training a concept model."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from normspark.settings import Settings

DEFAULT_TYPE = "concept"

Method = Literal["default", "exact", "tomap", "contes", "honor"]
TrainingSet = Literal["examples", "labels", "both"]


class ConceptSettings(Settings):
    kind: Literal["concepts"] = "concepts"
    ontology: Path = Field(description="An OBO or OWL (RDF/XML) file, gzipped or not")
    type: str = Field(DEFAULT_TYPE, min_length=1, description="The `entity_type` of the model's rows")
    roots: list[str] = Field([], description="Keep only the concepts at or under these ids")
    examples: list[Path] = Field([], description="Annotated documents, or tables of a name and an id")
    holdout: list[Path] = Field([], description="Corpora whose documents are dropped from the examples")
    method: Method = Field("default", description="The default linker, or a method of the CONTES paper")
    train_on: TrainingSet = Field("both", description="The examples, the ontology's names, or both")
    block: Path | None = Field(None, description="Names that are never reported, one a line")
    allow: Path | None = Field(None, description="Names that are always reported, one a line")
    topic: Path | None = Field(None, description="Words, one a line, that put a document on the topic")
    off_topic: Literal["names", "nothing"] = Field("names", description="What is found in other documents")
    threshold: float = Field(
        0.4, ge=0, le=1, description="The least chance of being a mention that is reported"
    )
    ignore_version: bool = Field(False, description="Accept examples that fit another ontology version")
