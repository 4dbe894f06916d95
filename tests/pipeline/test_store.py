from datetime import UTC, datetime

import pytest

from normspark.errors import InputError
from normspark.pipeline.hadoop import locate
from normspark.pipeline.manifest import Counts, Manifest
from normspark.pipeline.store import Store


def publish(store):
    release = Manifest(
        id=store.next_id(datetime.now(UTC)),
        created="",
        previous=store.current_id(),
        partial=False,
        algorithm_version=1,
        counts=Counts(),
        changes={},
        rows={},
        settings={},
        models=[],
        inputs=[],
    )
    with store.writing():
        store.publish(store.work / "release", release)
    return release.id


def test_pruning_spares_the_current_release_its_predecessor_and_foreign_folders(tmp_path):
    store = Store(locate(tmp_path))
    ids = [publish(store) for _ in range(6)]
    (tmp_path / "releases/my copy").mkdir()
    store.switch(ids[2])
    assert store.tidy(keep=2) == [ids[0], ids[3]]
    assert store.releases.names() == [ids[1], ids[2], ids[4], ids[5], "my copy"]


def test_a_publication_cut_short_is_finished(tmp_path, monkeypatch):
    store = Store(locate(tmp_path))
    first = publish(store)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "switch", lambda *_: None)
        second = publish(store)
    assert store.current_id() == first
    store.recover()
    assert store.current_id() == (tmp_path / "current").resolve().name == second


def test_a_full_disk_leaves_the_pointer_whole(tmp_path):
    store = Store(locate(tmp_path))
    first = publish(store)
    (tmp_path / ".CURRENT.draft").symlink_to("/dev/full")
    with pytest.raises(OSError, match="No space left"):
        publish(store)
    assert store.current().id == first


def test_a_folder_that_is_not_a_store_is_left_alone(tmp_path):
    (tmp_path / "work").mkdir()
    with pytest.raises(InputError, match="holds work, but is not a store"):
        publish(Store(locate(tmp_path)))


@pytest.mark.parametrize(("text", "message"), [('{"format_version": 99}', "upgrade"), ("{", "damaged")])
def test_a_newer_or_damaged_store_is_named(normspark, tmp_path, text, message):
    publish(Store(locate(tmp_path)))
    (tmp_path / "current/manifest.json").write_text(text)
    assert message in normspark("releases", "list", "--store", tmp_path, code=2).err


def test_a_second_writer_is_refused_with_its_own_exit_code(normspark, tmp_path):
    with Store(locate(tmp_path)).writing():
        outcome = normspark("refresh", "--pubmed", "p", "--model", "m", "--store", tmp_path, code=3)
    assert (outcome.json["status"], outcome.json["exit_code"]) == ("failed", 3)
