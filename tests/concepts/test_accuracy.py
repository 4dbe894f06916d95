import pytest

from benchmarks.accuracy.concepts import LINK_METRICS, finding_rows, linking_rows
from normspark import storage
from normspark.embeddings.vectors import WordVectors

pytestmark = pytest.mark.realdata

FLOORS = {
    ("BB3 dev habitat", "wang"): 0.77,
    ("BB3 dev habitat, labels alone", "wang"): 0.68,
    ("BB4 dev habitat", "wang"): 0.81,
    ("BB4 dev habitat", "exact"): 0.65,
    ("BB4 dev phenotype", "wang"): 0.84,
    ("BB4 dev phenotype", "exact"): 0.63,
    ("NCBI Disease test", "top_one"): 0.87,
}


def test_linking_meets_its_floors(default_models):
    rows = linking_rows(storage.load(default_models / "embeddings", WordVectors))
    scores = {name: dict(zip(LINK_METRICS, found, strict=True)) for name, *found in rows}
    values = {(name, metric): scores[name][metric].value for name, metric in FLOORS}
    assert {key: value for key, value in values.items() if value < FLOORS[key]} == {}


def test_finding_meets_its_floor():
    ((_, slot_error_rate, *_),) = finding_rows()
    assert slot_error_rate.value <= 0.70
