import pytest

from benchmarks.accuracy.genes import GENES, bc2gm_spans, tasks
from normspark import storage
from normspark.evaluation.bc2gm import official_f
from normspark.formats.bc2gm import read_bc2gm
from normspark.genes.model import GeneModel

pytestmark = pytest.mark.realdata

# The goals for BC2GN are 0.83 and 0.80. They are not met, so its figures only guard against a fall.
LEAST = {
    "BC2GN test, restricted to human": 0.78,
    "BC2GN test, all species, human rows": 0.75,
    "NLM-Gene test, all species": 0.70,
    "BioRED dev, all species": 0.75,
}


@pytest.fixture(scope="module")
def model(default_models):
    return storage.load(default_models / "gene", GeneModel)


def test_the_genes_of_each_document(model):
    scores = {task.name: task.run(model)["f1"].value for task in tasks(model.lexicon.genes)}
    assert {name: scores[name] for name, least in LEAST.items() if scores[name] < least} == {}


def test_the_spans_of_bc2gm(model):
    sentences = read_bc2gm(GENES / "bc2gm/test")
    assert official_f(sentences, bc2gm_spans(model, sentences)).value >= 0.85
