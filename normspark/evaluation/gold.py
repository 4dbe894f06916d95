"""Put gold annotations in the terms of the models under test: their entity types and their ids."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from normspark.formats.annotated import Annotation, Document, canonical_type
from normspark.model import Model, Vocabulary


@dataclass(frozen=True)
class Gold:
    documents: list[Document]
    unknown: list[str]  # an id for each time that gold uses one that no model has


def align(documents: Sequence[Document], models: Sequence[tuple[Model, Vocabulary]]) -> Gold:
    """Keep the annotations that are some model's, under its main type and with its form of their ids."""
    annotations = [annotation for document in documents for annotation in document.annotations]
    written = {concept for annotation in annotations for concept in annotation.ids}
    owners: dict[str, tuple[str, Mapping[str, str]]] = {}
    for model, vocabulary in models:
        ids = resolve_ids(written, vocabulary)
        for gold_type in _types_of(model, annotations, ids):
            owners.setdefault(gold_type, (model.entity_types[0], ids))

    def aligned(annotation: Annotation) -> Annotation:
        entity_type, ids = owners[annotation.type]
        return replace(
            annotation, type=entity_type, ids=tuple(ids.get(each, each) for each in annotation.ids)
        )

    kept = [annotation for annotation in annotations if annotation.type in owners]
    return Gold(
        [
            replace(d, annotations=tuple(aligned(a) for a in d.annotations if a.type in owners))
            for d in documents
        ],
        [concept for each in kept for concept in each.ids if concept not in owners[each.type][1]],
    )


def resolve_ids(written: Collection[str], vocabulary: Vocabulary) -> dict[str, str]:
    """Corpora leave the prefix out, or use an id that has since been merged. Unknown ids are left out."""
    current = vocabulary.concepts["concept_id"]
    forms = pa.table({"alias": current, "concept_id": current})
    if vocabulary.aliases is not None:
        forms = pa.concat_tables([forms, vocabulary.aliases.select(forms.column_names).cast(forms.schema)])
    whole = pc.utf8_upper(forms["alias"])
    wanted = pa.array([each.upper() for each in written], pa.string())
    bare = pc.replace_substring_regex(whole, "^[^:]*:", "")
    found = forms["concept_id"].take(pc.coalesce(pc.index_in(wanted, whole), pc.index_in(wanted, bare)))
    return {each: concept for each, concept in zip(written, found.to_pylist(), strict=True) if concept}


def _types_of(model: Model, annotations: Sequence[Annotation], ids: Mapping[str, str]) -> set[str]:
    """The model's own type; if gold has no such type, those that it accepts and mostly has the ids of."""
    own = canonical_type(model.entity_types[0])
    if any(annotation.type == own for annotation in annotations):
        return {own}
    labelled = Counter(each.type for each in annotations if each.ids)
    known = Counter(each.type for each in annotations if any(concept in ids for concept in each.ids))
    return {
        kind for kind in labelled if (not kind or model.accepts(kind)) and 2 * known[kind] > labelled[kind]
    }
