"""HONOR (Ferré et al., 2018): ToMap where it has an answer, and CONTES for the rest."""

from dataclasses import dataclass

from normspark.concepts.contes import Contes
from normspark.concepts.mentions import Mentions
from normspark.concepts.names import Choices
from normspark.concepts.tomap import ToMap


@dataclass(frozen=True, eq=False)
class Honor:
    tomap: ToMap
    contes: Contes

    def choose(self, mentions: Mentions) -> Choices:
        return self.tomap.choose(mentions).otherwise(self.contes.choose(mentions))
