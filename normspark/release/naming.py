"""From the name that a user types to one concept of a release."""

from dataclasses import dataclass

from normspark.errors import InputError
from normspark.release.engine import literal
from normspark.release.reader import Release

_LISTED = 10  # concepts in a message

# Synonyms such as "mouse" or "p53" are known by what they were linked to. $1 is the name.
_LINKED_FROM = """concept_id IN (
    SELECT concept_id FROM mentions WHERE lower(text) = lower($1) AND concept_id IS NOT NULL AND ({eligible})
    GROUP BY concept_id, entity_type
    QUALIFY count(*) * 20 >= max(count(*)) OVER (PARTITION BY entity_type)  -- stray links aside
)"""
_USUALLY_LINKED_FROM = """concept_id = (
    SELECT concept_id FROM mentions WHERE text = $1 AND concept_id IS NOT NULL AND ({eligible})
    GROUP BY ALL ORDER BY count(*) DESC, concept_id LIMIT 1
)"""
_READINGS = (  # of a name, tried in turn
    "concept_id = $1 OR label = $1",
    "lower(concept_id) = lower($1) OR lower(label) = lower($1)",
    _LINKED_FROM,
)


@dataclass(frozen=True)
class Concept:
    id: str
    label: str
    entity_type: str
    organism: str | None

    def __str__(self) -> str:
        return f"{self.id} {self.label} ({self.entity_type}{f' of {self.organism}' if self.organism else ''})"


def family_of(release: Release, concept_id: str) -> str:
    """SQL for the ids of a concept and of everything under it."""
    if "ancestors" in release.tables:
        return f"SELECT concept_id FROM ancestors WHERE ancestor_id = {literal(concept_id)}"
    return f"SELECT {literal(concept_id)}"


def resolve(release: Release, name: str, eligible: str) -> Concept:
    """The one concept that an id or a name stands for, among those that meet a SQL condition."""
    name = name.strip()
    concepts = next(filter(None, (_read(release, name, way, eligible) for way in _READINGS)), [])
    if not concepts:
        raise InputError(f"no concept has the id or name {name!r}{_suggestions(release, name, eligible)}")
    if any(concept.organism and concept.id != name for concept in concepts):
        # "p53" is the symbol of a fly gene, but seldom means that one.
        concepts = list(dict.fromkeys(concepts + _read(release, name, _USUALLY_LINKED_FROM, eligible)))
    if len(concepts) > 1:
        # Bacteria is also a genus of stick insects; a namesake that nobody mentions is no real choice.
        concepts = [concept for concept in concepts if _is_mentioned(release, concept)] or concepts
    if len(concepts) > 1:
        remedy = "give its id" + (", or --organism" if any(concept.organism for concept in concepts) else "")
        listed = "".join(f"\n  {concept}" for concept in concepts[:_LISTED])
        raise InputError(f"{name!r} names {len(concepts)} concepts; to choose one, {remedy}:{listed}")
    return concepts[0]


def _read(release: Release, name: str, reading: str, eligible: str) -> list[Concept]:
    sql = f"""SELECT DISTINCT ON (concept_id) concept_id, label, entity_type, taxon_id FROM concepts
              WHERE ({reading.format(eligible=eligible)}) AND ({eligible}) ORDER BY ALL"""
    return [Concept(*row.values()) for row in release.rows(sql, name)]


def _is_mentioned(release: Release, concept: Concept) -> bool:
    family = family_of(release, concept.id)
    return bool(release.rows(f"SELECT 1 FROM concept_documents WHERE concept_id IN ({family}) LIMIT 1"))


def _suggestions(release: Release, name: str, eligible: str) -> str:
    nearest = release.rows(
        f"""SELECT label, jaro_winkler_similarity(lower(label), lower($1)) AS likeness FROM concepts
            WHERE ({eligible}) AND likeness > 0.88 GROUP BY label
            ORDER BY bool_or(concept_id IN (SELECT concept_id FROM concept_documents)) DESC,
                likeness DESC, label LIMIT 3""",
        name,
    )
    if not nearest:
        return "; the `concepts` table lists them all"
    return f"; did you mean {' or '.join(repr(row['label']) for row in nearest)}?"
