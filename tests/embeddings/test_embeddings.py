import random

import numpy as np
import pytest
from gensim.models import KeyedVectors

from normspark import storage
from normspark.embeddings.corpus import MAX_LINE_TERMS, build_preprocessor, corpus_lines
from normspark.embeddings.settings import EmbeddingSettings, Preprocessing
from normspark.embeddings.train import train_embeddings, train_vectors
from normspark.embeddings.vectors import DROPPED, UNKNOWN, WordVectors
from normspark.errors import InputError
from normspark.sample import SAMPLE
from normspark.text.batch import Batch
from normspark.text.preprocess import Preprocessor

TEXT = "The mice carried Escherichia coli in 12\u00a0cages. E. coli grew."


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["mice carried escherichia coli 12 cages", "e coli grew"]),
        ({"stop_words": False}, ["the mice carried escherichia coli in 12 cages .", "e . coli grew ."]),
        ({"normalisation": "lemma"}, ["mouse carry escherichia coli 12 cage", "e coli grow"]),
        ({"normalisation": "stem"}, ["mice carri escherichia coli 12 cage", "e coli grew"]),
        (
            {"mask_numerals": True, "mask_species": SAMPLE / "taxdump"},
            ["mice carried <species> <numeral> cages", "<species> grew"],
        ),
    ],
)
def test_preprocessing(options, expected):
    assert corpus_lines([TEXT, ""], build_preprocessor(Preprocessing(**options))).to_pylist() == expected


def test_no_line_is_longer_than_gensim_reads():
    lines = corpus_lines(["word " * (MAX_LINE_TERMS + 5)], Preprocessor()).to_pylist()
    assert [len(line.split()) for line in lines] == [MAX_LINE_TERMS, 5]


@pytest.fixture
def shard(tmp_path):
    choose = random.Random(0).choice
    lines = [
        f"eat {choose(['brie', 'feta'])} slowly\ndig {choose(['clay', 'loam'])} deep\n" for _ in range(2000)
    ]
    (tmp_path / "part-0").write_text("".join(lines))
    return tmp_path / "part-0"


def test_words_in_like_contexts_get_like_vectors(shard):
    trained = train_vectors(
        [shard], Preprocessor(), EmbeddingSettings(vector_size=8, subsampling=0, workers=1)
    )
    *rows, dropped, unknown = trained.rows(Batch(["Brie feta clay of Mars"]))
    brie, feta, clay = trained.vectors[rows]
    assert brie @ feta > brie @ clay
    assert (dropped, unknown, trained.counts[0]) == (DROPPED, UNKNOWN, 2000)


def test_what_cannot_fit_in_memory_is_refused(shard):
    with pytest.raises(InputError, match=r"8 terms .* GB of memory"):
        train_vectors([shard], Preprocessor(), EmbeddingSettings(vector_size=10**11))


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin.gz", "vectors.kv"])
def test_pretrained_vectors(tmp_path, name):
    keyed, path = KeyedVectors(2), tmp_path / name
    keyed.add_vectors(["Soil", "milk", "soil"], np.array([[1, 2], [3, 4], [5, 6]], np.float32))
    if name.endswith(".kv"):
        keyed.save(str(path))
    else:
        keyed.save_word2vec_format(str(path), binary=".bin" in name)
    train_embeddings(None, EmbeddingSettings(pretrained=path), tmp_path / "out")
    vectors = storage.load(tmp_path / "out", WordVectors)
    assert vectors.vectors[vectors.rows(Batch(["soil MILK"]))].tolist() == [[1, 2], [3, 4]]


def test_a_file_that_holds_no_vectors_is_named(shard, tmp_path):
    with pytest.raises(InputError, match="part-0 cannot be read as word vectors"):
        train_embeddings(None, EmbeddingSettings(pretrained=shard), tmp_path / "out")
