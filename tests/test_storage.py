import json
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark import storage
from normspark.errors import InputError


@dataclass(frozen=True)
class Leaf:
    values: np.ndarray


@dataclass(frozen=True)
class Names:
    names: pa.Array


@dataclass(frozen=True)
class Tree:
    part: Leaf | Names | None
    counts: dict[str, tuple[int, ...]]
    words: frozenset[str]


TREE = Tree(Leaf(np.arange(6.0).reshape(2, 3)), {"array": (1, 2)}, frozenset("ab"))


@pytest.fixture
def saved(tmp_path):
    storage.save(TREE, tmp_path / "model")
    return tmp_path / "model"


def test_round_trip(saved):
    tree = storage.load(saved, Tree)
    assert (tree.part.values.tolist(), tree.counts, tree.words) == (
        [[0, 1, 2], [3, 4, 5]],
        TREE.counts,
        TREE.words,
    )


@given(st.lists(st.none() | st.text(max_size=5), max_size=20), st.integers(0, 9))
def test_strings_round_trip_with_one_fingerprint_however_they_were_sliced(tmp_path_factory, names, skip):
    folder = tmp_path_factory.mktemp("names")
    fingerprint = storage.save(Names(pa.array(["x"] * skip + names, pa.string())[skip:]), folder)
    assert storage.load(folder, Names).names.to_pylist() == names
    assert storage.save(Names(pa.array(names, pa.string())), folder) == fingerprint


def test_equal_parts_are_loaded_once_and_others_differ(saved, tmp_path):
    fingerprint, shared = storage.save(TREE.part, tmp_path / "leaf"), {}
    assert storage.load(saved, Tree, shared).part is storage.load(tmp_path / "leaf", Leaf, shared)
    assert storage.save(Leaf(TREE.part.values.reshape(3, 2)), tmp_path / "leaf") != fingerprint


@pytest.mark.parametrize("name", ["part.values.npy", "model.json"])
@pytest.mark.parametrize(
    "damage", [lambda content: content[:-9], lambda content: content.replace(b"2", b"7")]
)
def test_damage_is_named(saved, name, damage):
    (saved / name).write_bytes(damage((saved / name).read_bytes()))
    with pytest.raises(InputError, match=f"{name} .* damaged"):
        storage.load(saved, Tree)


def test_a_newer_format_asks_for_an_upgrade(saved):
    (saved / "model.json").write_text(json.dumps({"format_version": storage.FORMAT_VERSION + 1}))
    with pytest.raises(InputError, match="upgrade normspark"):
        storage.load(saved, Tree)


def test_the_wrong_kind_is_named(saved):
    with pytest.raises(InputError, match="holds a Tree, where a Leaf is needed"):
        storage.load(saved, Leaf)


def test_a_users_file_is_never_replaced(saved):
    (saved / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"notes\.txt"):
        storage.save(TREE.part, saved)
    assert (saved / "notes.txt").read_text() == "mine"


def test_a_failed_save_leaves_the_earlier_model_whole(saved, monkeypatch):
    def full_disk(*args, **options):
        raise OSError("No space left on device")

    monkeypatch.setattr(np, "save", full_disk)
    with pytest.raises(OSError, match="No space"):
        storage.save(TREE.part, saved)
    assert storage.load(saved, Tree).counts == TREE.counts
    assert list(saved.parent.iterdir()) == [saved]
