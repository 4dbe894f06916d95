"""Choosing documents by MeSH and year, with the tree exploded as PubMed's own search does."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from pydantic import Field, model_validator
from rapidfuzz import fuzz, process

from normspark.errors import InputError
from normspark.formats.mesh import Descriptor, Mesh
from normspark.settings import Settings

_TREE_NUMBER = re.compile(r"[A-Z](\d\d(\.\d{3})*)?")  # a category such as B, or a place such as B01.300
_SUGGESTIONS = 3


@dataclass(frozen=True)
class Scope:
    """A document is in scope if it has a descriptor of `include`, none of `exclude`, and a year in range."""

    include: frozenset[str] | None = None  # None asks for no descriptor
    exclude: frozenset[str] = frozenset()
    major_only: bool = False  # `include` counts major topics only; `exclude` counts every heading
    from_year: int | None = None
    to_year: int | None = None


class Selection(Settings):
    """Each term is a MeSH name, entry term, descriptor id or tree number."""

    terms: list[str] = Field(
        [], description="MeSH names, ids or tree numbers, each with all that is under it"
    )
    exclude: list[str] = Field([], description="Leave out documents under any of these")
    major_only: bool = Field(False, description="Match `terms` against major topics only")
    from_year: int | None = Field(None, description="The first year of publication")
    to_year: int | None = Field(None, description="The last year of publication")

    @model_validator(mode="after")
    def _years_are_in_order(self) -> Self:
        if self.from_year is not None and self.to_year is not None and self.from_year > self.to_year:
            raise ValueError(f"from_year {self.from_year} is after to_year {self.to_year}")
        return self

    @property
    def needs_mesh(self) -> bool:
        return bool(self.terms or self.exclude)

    def resolve(self, mesh: Mesh | None) -> Scope:
        if mesh is None and self.needs_mesh:
            raise InputError(
                "selecting by MeSH term needs the descriptor file; give NLM's descYYYY.xml as mesh"
            )
        include = explode(self.terms, mesh or []) if self.terms else None
        return Scope(
            include, explode(self.exclude, mesh or []), self.major_only, self.from_year, self.to_year
        )


def explode(terms: Iterable[str], mesh: Mesh) -> frozenset[str]:
    """The ids of the descriptors at or under these terms."""
    by_name = {term.casefold(): descriptor for descriptor in mesh for term in descriptor.entry_terms}
    by_name |= {key.casefold(): descriptor for descriptor in mesh for key in (descriptor.name, descriptor.id)}
    ids: set[str] = set()
    for term in map(str.strip, terms):
        if named := by_name.get(term.casefold()):
            ids |= {named.id} | _under(named.tree_numbers, mesh)  # Male and Female are in no tree
        elif _TREE_NUMBER.fullmatch(term.upper()) and (branch := _under((term.upper(),), mesh)):
            ids |= branch
        else:
            raise InputError(f"MeSH has no name, id or tree number {term!r}; {_suggest(term, by_name)}")
    return frozenset(ids)


def _under(branches: tuple[str, ...], mesh: Mesh) -> set[str]:
    # Every level of a tree number has a fixed width, so a prefix is an ancestor.
    return {descriptor.id for descriptor in mesh for at in descriptor.tree_numbers if at.startswith(branches)}


def _suggest(term: str, by_name: dict[str, Descriptor]) -> str:
    matches = process.extract(term.casefold(), list(by_name), scorer=fuzz.ratio, limit=10 * _SUGGESTIONS)
    nearest = list(dict.fromkeys(by_name[name] for name, _, _ in matches))[:_SUGGESTIONS]
    return "the nearest are " + ", ".join(f"{descriptor.name!r} ({descriptor.id})" for descriptor in nearest)
