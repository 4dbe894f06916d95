"""HONOR (Ferré et al., 2018): ToMap where it has an answer, and CONTES for the rest."""

from dataclasses import dataclass

from normspark.concepts.contes import Contes
from normspark.concepts.names import Choices
from normspark.concepts.tomap import ToMap
from normspark.text.batch import Batch


@dataclass(frozen=True, eq=False)
class Honor:
    tomap: ToMap
    contes: Contes

    def choose(self, names: Batch) -> Choices:
        return self.tomap.choose(names).otherwise(self.contes.choose(names))
