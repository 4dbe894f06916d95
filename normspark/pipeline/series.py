"""NLM's numbered series of files, and what a store must do to catch up with a mirror of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from normspark.errors import InputError
from normspark.pipeline.inputs import InputFile
from normspark.pipeline.manifest import Source
from normspark.progress import say

_NLM_NAME = re.compile(r"((?:pubmed|medline)\d\d)n(\d{4,})\.xml(?:\.gz)?")
_IF_MEANT = "if that is meant, declare the mirror partial (--partial, or partial = true)"


@dataclass(frozen=True)
class Plan:
    applied: list[Source]  # files whose records the store keeps; none when it starts over
    due: list[InputFile]
    partial: bool

    @property
    def sources(self) -> list[Source]:
        return self.applied + [file.source for file in self.due]


def plan_update(applied: Sequence[Source], files: Sequence[InputFile], partial: bool) -> Plan:
    """Add the files that follow those applied, or else start over from all that are present."""
    if not partial and any(_year(file.location.name) for file in files):
        for stray in (file for file in files if not _year(file.location.name)):
            say(f"Passing over {stray.location}, which is not a file of NLM's series")
        files = [file for file in files if _year(file.location.name)]
    plan = Plan(*_split(list(applied), list(files)), partial)
    if not partial:
        _require_whole([source.name for source in plan.sources], files[0].location.parent)
    return plan


def _split(applied: list[Source], files: list[InputFile]) -> tuple[list[Source], list[InputFile]]:
    present = [file.source for file in files]
    if present[: len(applied)] == applied:
        return applied, files[len(applied) :]
    names = {source.name for source in present}
    years = set(filter(None, map(_year, names)))
    gone = [source.name for source in applied if source.name not in names]
    if not gone or not all(_year(name) in years for name in gone):
        if max(years, default="z") < max(_year(source.name) or "" for source in applied):
            raise InputError(
                f"{files[-1].location}: the store holds the later {applied[-1].name}; check the mirror"
            )
        return [], files  # a new baseline, a changed file, or one that fills a gap

    # Files of this series were removed after they were applied. Their records must not go with them.
    known = set(applied)
    due = [file for file, source in zip(files, present, strict=True) if source not in known]
    if due and due[0].location.name <= applied[-1].name:
        raise InputError(
            f"{due[0].location}: is new or changed, so the series must be read again, "
            f"but {gone[0]} is no longer there; restore it"
        )
    return applied, due


def _year(name: str) -> str | None:
    return match[1][-2:] if (match := _NLM_NAME.fullmatch(name)) else None


def _require_whole(names: Sequence[str], place: object) -> None:
    matches = [match for name in names if (match := _NLM_NAME.fullmatch(name))]
    series = sorted({match[1] for match in matches})
    if len(series) > 1:
        raise InputError(
            f"{place}: mixes the years of {' and '.join(series)}; remove the older, or {_IF_MEANT}"
        )
    numbers = {int(match[2]) for match in matches}
    if missing := sorted(set(range(1, max(numbers, default=0))) - numbers):
        more = f" and {len(missing) - 1:,} more" if missing[1:] else ""
        raise InputError(
            f"{place}: the series lacks {series[0]}n{missing[0]:04}{more}; fetch again, or {_IF_MEANT}"
        )
