"""Real drivers, killed and starved."""

import json
import shlex
import subprocess
import sys
import time

import pytest

from tests.pipeline.nlm import TEXTS, Article, content, release, write_file

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("spark")]


@pytest.fixture
def refresh(normspark, models, tmp_path):
    """The arguments for a store. `store` has one release, and `expected` is what a second must equal."""

    def arguments(store):
        return [
            "refresh",
            f"--pubmed={tmp_path / 'mirror'}",
            f"--model={models / 'taxon'}",
            f"--store={store}",
        ]

    write_file(tmp_path / "mirror", 1, [Article(pmid) for pmid in range(1, 20)])
    normspark(*arguments(tmp_path / "store"))
    write_file(tmp_path / "mirror", 2, [Article(1, TEXTS[1]), Article(30)], [(2, 1)])
    normspark(*arguments(tmp_path / "expected"))
    return arguments


def test_a_driver_killed_in_each_stage_in_turn(normspark, refresh, tmp_path):
    store = tmp_path / "store"
    first, whole = release(store), content(release(store))
    finished = {}
    # The driver is killed as soon as each of these appears, which is early in the stage that follows it.
    stages = ("records", "documents", "changes", "fresh-1", "mentions")
    signs = ["records/_temporary", *(f"done/{stage}.json" for stage in stages), "release/concept_documents"]
    for sign in signs:
        with subprocess.Popen([sys.executable, "-m", "normspark", *refresh(store)]) as driver:
            while not (store / "work" / sign).exists():
                assert driver.poll() is None
                time.sleep(0.01)
            driver.kill()
        assert (release(store), content(first)) == (first, whole)
        markers = {marker.name: marker.read_text() for marker in store.glob("work/done/*.json")}
        assert markers.items() >= finished.items()  # a stage that ran again would have a new token
        finished = markers

    assert normspark(*refresh(store)).err.count("done by an earlier run") == len(stages)
    assert content(release(store)) == content(release(tmp_path / "expected"))
    assert not (store / "work").exists()
    assert not list((store / "leases").iterdir())


def test_a_full_disk(refresh, tmp_path):
    private = ["unshare", "--user", "--map-root-user", "--mount"]
    if subprocess.run([*private, "true"]).returncode:
        pytest.skip("a small disk needs a mount namespace, which this system does not allow")
    command = shlex.join([sys.executable, "-m", "normspark", *refresh(tmp_path / "disk/store")])
    script = f"""
        mkdir disk && mount -t tmpfs -o size=2m tmpfs disk && cp -a store disk || exit
        cat /dev/zero > disk/filler; truncate -s -8K disk/filler
        {command} > failed.json; cp -a disk/store after-failure
        rm disk/filler
        {command} && cp -a disk/store after-retry
    """
    subprocess.run([*private, "sh", "-c", script], cwd=tmp_path, check=True)
    failed = json.loads((tmp_path / "failed.json").read_text())
    assert failed["exit_code"] == 1
    assert "space" in failed["error"]
    assert content(release(tmp_path / "after-failure")) == content(release(tmp_path / "store"))
    assert content(release(tmp_path / "after-retry")) == content(release(tmp_path / "expected"))
