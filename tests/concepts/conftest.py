import pytest

from normspark.annotator import Annotator
from normspark.concepts.settings import ConceptSettings
from normspark.concepts.train import train_concepts

# Model-written: id, names, parents.
DISEASES = [
    (1, ["disease"], []),
    (2, ["cancer", "tumor"], [1]),
    (3, ["breast cancer", "breast tumor"], [2]),
    (4, ["ovarian cancer", "ovarian tumor"], [2]),
    (5, ["lung cancer"], [2]),
    (6, ["anemia"], [1]),
    (7, ["Dystrophy, Myotonic"], [1]),
    (8, ["Wiskott-Aldrich syndrome", "WAS"], [1]),
    (9, ["diabetes type 1"], [1]),
    (10, ["diabetes type 2"], [1]),
    (11, ["fall"], [1]),
    (12, ["granuloma"], [1]),
]


def obo(concepts):
    lines = []
    for number, (label, *synonyms), parents in concepts:
        lines += ["[Term]", f"id: D:{number}", f"name: {label}", *(f"is_a: D:{parent}" for parent in parents)]
        lines += [f'synonym: "{synonym}" EXACT []' for synonym in synonyms]
    return "\n".join(lines)


@pytest.fixture(scope="session")
def diseases(tmp_path_factory):
    path = tmp_path_factory.mktemp("ontology") / "diseases.obo"
    path.write_text(obo(DISEASES))
    return path


@pytest.fixture(scope="session")
def train(diseases):
    def annotator(vectors=None, **settings):
        settings = ConceptSettings(**{"ontology": diseases, "type": "disease"} | settings)
        return Annotator({"test": train_concepts(settings, vectors)})

    return annotator


@pytest.fixture(scope="session")
def names_only(train):
    return train()


@pytest.fixture
def write(tmp_path):
    def file(name, *lines):
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return tmp_path / name

    return file


@pytest.fixture
def with_concepts(train, write):
    """A model of the diseases and of more concepts, each given by its names."""

    def annotator(*concepts):
        more = [(100 + row, names, [1]) for row, names in enumerate(concepts)]
        return train(ontology=write("more.obo", obo(DISEASES + more)))

    return annotator
