import pytest

from normspark.concepts.phrases import Phrases
from normspark.text.batch import Batch


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("raw milk cheese", "cheese"),
        ("whole blood of patients with fever", "blood"),
        ("soil sample", "soil"),
        ("samples of forest soil", "soil"),
        ("Dystrophy, Myotonic", "Dystrophy"),
        ("mice infected with Listeria", "mice"),
        ("diabetes type 2", "diabetes"),
        ("sample", "sample"),
    ],
)
def test_head_word(name, head):
    phrases = Phrases(Batch(["", name]))
    assert [phrases.batch.words.text[word] for word in phrases.word[phrases.is_head]] == [head]
