"""What a taxon model is trained from."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from normspark.settings import Settings


class TaxonSettings(Settings):
    kind: Literal["taxa"] = "taxa"
    taxdump: Path = Field(description="NCBI's taxdump.tar.gz, or the folder that it unpacks to")
    cell_lines: Path | None = Field(None, description="Cell lines and their species: cues for the gene model")
    examples: list[Path] = Field([], description="Annotated documents, or tables of a name and a tax id")
    holdout: list[Path] = Field([], description="Corpora whose documents are dropped from all training data")
    min_score: float = Field(0.5, ge=0, le=1, description="Mentions that score less are not written")
