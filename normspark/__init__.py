"""Link genes, taxa and ontology concepts in biomedical text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from normspark.errors import NormsparkError

if TYPE_CHECKING:
    from os import PathLike

    from normspark.annotator import Annotator

__all__ = ["NormsparkError", "load"]


def load(*model_dirs: str | PathLike[str]) -> Annotator:
    """Open trained models for annotating in this process, with no Spark and no Java."""
    from normspark.annotator import Annotator  # imported late, so that `normspark --help` is instant

    return Annotator.load(*model_dirs)
