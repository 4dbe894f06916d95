"""What saved models rely on: their classes' fields, and the hashes that their arrays are keyed by.

If this fails, models of a released format would be misread. Undo the change; or raise
`storage.FORMAT_VERSION`, migrate older models as they load, and run this file to record the new format.
"""

import dataclasses
import json
import typing
from pathlib import Path

import numpy as np

from normspark import storage
from normspark.concepts.model import ConceptModel
from normspark.concepts.phrases import Phrases
from normspark.embeddings.vectors import WordVectors
from normspark.genes import keys
from normspark.genes.model import GeneModel
from normspark.groups import pair_keys
from normspark.learning.features import FeatureExtractor
from normspark.learning.word_classes import word_classes
from normspark.text.batch import Batch
from normspark.text.forms import Form

RECORD = Path(__file__).with_name(f"model-format-{storage.FORMAT_VERSION}.json")
NAME = "TGF-β receptors type II of naïve mice"


def saved_fields(hint):
    if dataclasses.is_dataclass(hint):
        hints = typing.get_type_hints(hint)
        yield f"{hint.__module__}.{hint.__name__}", " ".join(hints)
        inner = hints.values()
    else:
        inner = typing.get_args(hint)
    for each in inner:
        yield from saved_fields(each)


def hashes():
    batch, parts = Batch([NAME]), keys.parts(NAME)
    features = FeatureExtractor(word_classes(None)).extract(batch)
    return {
        **{form: int(batch.keys(batch.documents(), form)[0]) for form in typing.get_args(Form)},
        "words": int(batch.words.key.sum()),
        "terms": Phrases(Batch([f"{NAME} with faecal nuclei"])).stems,
        "pair": int(pair_keys(np.array([1]), np.array([-2]))[0]),
        "tagger": [int(part.sum()) for part in features],
        "gene": [keys.compact_key(parts), keys.bag_key(parts), keys.spelling(NAME)],
    }


def model_format():
    fields = saved_fields(ConceptModel | GeneModel | WordVectors)
    return {"fields": dict(sorted(fields)), "hashes": hashes()}


def test_the_format_is_as_recorded():
    assert model_format() == json.loads(RECORD.read_text(encoding="utf-8"))


if __name__ == "__main__":
    with RECORD.open("x", encoding="utf-8") as record:
        print(json.dumps(model_format(), indent=1), file=record)
