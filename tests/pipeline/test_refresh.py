import random
import shutil
from collections import Counter

import pyarrow.parquet as pq
import pytest

from normspark import load
from normspark.cli import app
from normspark.pipeline import frames, update
from normspark.sample import SAMPLE
from tests.pipeline.nlm import BACTERIA, MICE, TEXTS, Article, content, manifest, release, rows, write_file

pytestmark = pytest.mark.usefixtures("spark")


def configure(folder, models, store="store", habitat="habitat", terms="Bacteria"):
    path = folder / f"{store}.toml"
    path.write_text(f"""
        pubmed = "mirror"
        store = "{store}"
        mesh = "{SAMPLE / "mesh.xml"}"
        trained = {{ taxon = "{models / "taxon"}", habitat = "{models / habitat}" }}
        scopes.habitat.terms = ["{terms}"]
    """)
    return path


def random_file(chance, pmids):
    """Each PMID has a history of its own, so that one Spark run tries hundreds."""
    articles = [
        Article(
            pmid,
            chance.choice(TEXTS),
            chance.choice([1, 1, 2, 3]),
            chance.choice([(), (BACTERIA,), (MICE,)]),
            chance.random() < 0.2,
        )
        for pmid in chance.choices(pmids, k=len(pmids))
    ]
    return articles, [(pmid, chance.choice([1, 2, 3])) for pmid in chance.choices(pmids, k=len(pmids) // 2)]


def replay(files):
    """The standing article of each PMID, and the counts, by NLM's rules applied one record at a time."""
    alive, counts = {}, Counter()
    for articles, deletes in files:
        for article in articles:
            counts["records"] += 1
            alive[article.pmid, article.version] = article
        counts["deleted"] += sum(alive.pop(key, None) is not None for key in deletes)
    standing = {pmid: alive[pmid, version] for pmid, version in sorted(alive)}
    counts["superseded"] = counts["records"] - counts["deleted"] - len(standing)
    return standing, dict(counts, kept=len(standing))


@pytest.mark.parametrize(
    ("seed", "steps", "few"),
    [
        (0, [1, 3, 4], 1_000_000),
        pytest.param(1, [2, 3, 4, 5, 6], 1_000_000, marks=pytest.mark.slow),
        pytest.param(2, [1, 2, 4], 10, marks=pytest.mark.slow, id="too many keys to broadcast"),
    ],
)
def test_refreshing_in_steps_equals_one_rebuild(normspark, models, tmp_path, monkeypatch, seed, steps, few):
    monkeypatch.setattr(frames, "MAX_BROADCAST_ROWS", few)
    monkeypatch.setattr(frames, "DOCUMENTS_PER_FILE", 200)
    chance = random.Random(seed)
    files = [random_file(chance, range(1, 601)) for _ in range(steps[-1])]
    for number, file in enumerate(files, 1):
        write_file(tmp_path / "mirror", number, *file)
        if number in steps:
            normspark("refresh", configure(tmp_path, models), "--accept-loss")
    normspark("refresh", configure(tmp_path, models, "rebuilt"))

    stepped = content(release(tmp_path / "store"))
    assert stepped == content(release(tmp_path / "rebuilt"))
    assert manifest(tmp_path / "store")["counts"] == manifest(tmp_path / "rebuilt")["counts"]
    standing, counts = replay(files)
    assert manifest(tmp_path / "store")["counts"].items() >= counts.items()
    stored = {
        row["pmid"]: (row["pmid"], row["text"], row["version"], tuple(row["mesh"]))
        for row in stepped["documents"]
    }
    assert stored == {pmid: article[:4] for pmid, article in standing.items()}

    annotator = load(models / "taxon", models / "habitat")
    found = {text: annotator.annotate([text]).to_pylist() for text in TEXTS}
    expected = Counter(
        (article.pmid, row["start_offset"], row["concept_id"])
        for article in standing.values()
        for row in found[article.text]
        if row["entity_type"] == "taxon" or article.mesh != (MICE,)
    )
    assert (
        Counter((row["pmid"], row["start_offset"], row["concept_id"]) for row in stepped["mentions"])
        == expected
    )
    assert stepped["cooccurrences"]
    current = release(tmp_path / "store")
    for file in [*current.glob("documents/*.parquet"), *current.glob("mentions/*.parquet")]:
        pmids = pq.read_table(file)["pmid"].to_pylist()
        assert pmids == sorted(pmids)


@pytest.fixture(scope="module")
def first_release(spark, models, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    articles = [
        Article(pmid, TEXTS[pmid % 3], mesh=(MICE if pmid > 50 else BACTERIA,)) for pmid in range(1, 61)
    ]
    write_file(folder / "mirror", 1, articles)
    app(["refresh", str(configure(folder, models))], standalone_mode=False)
    return folder, articles


@pytest.fixture
def baseline(first_release, tmp_path):
    """The 60 articles of a store and its mirror, copied to `tmp_path`. The last ten are about mice."""
    shutil.copytree(first_release[0], tmp_path, symlinks=True, dirs_exist_ok=True)
    return first_release[1]


def test_nothing_new_publishes_nothing(normspark, models, tmp_path, baseline):
    before = release(tmp_path / "store")
    outcome = normspark("refresh", configure(tmp_path, models), "--summary", tmp_path / "summary.json")
    assert (outcome.json["status"], outcome.json["release"]) == ("up_to_date", before.name)
    assert (tmp_path / "summary.json").read_text() == outcome.out
    assert list(before.parent.iterdir()) == [before]


def test_only_new_changed_or_newly_scoped_text_is_annotated(normspark, models, tmp_path, baseline):
    store, first = tmp_path / "store", release(tmp_path / "store")
    earlier = content(first)
    same_text, newly_in_scope = baseline[0], baseline[59]._replace(mesh=(BACTERIA,))
    write_file(
        tmp_path / "mirror", 2, [same_text, newly_in_scope, Article(2, TEXTS[3]), Article(61)], [(3, 1)]
    )
    summary = normspark("refresh", configure(tmp_path, models)).json
    assert summary["changes"] == {"new": 1, "revised": 1, "reissued": 2, "deleted": 1, "annotated": 3}
    assert content(first) == earlier
    assert (store / "current").resolve() == release(store) != first

    causes = normspark("releases", "diff", "--store", store, "--json").json
    assert {cause: tuple(figures.values()) for cause, figures in causes.items()} == {
        "new": (1, 2, 0),
        "revised": (1, 0, 2),
        "reissued": (2, 1, 0),
        "deleted": (1, 0, 2),
        "model changed": (0, 0, 0),
        "scope changed": (0, 0, 0),
    }
    normspark("releases", "rollback", "--store", store)
    assert (store / "current").resolve() == release(store) == first
    listed = normspark("releases", "list", "--store", store, "--json").json
    assert [row["current"] for row in listed.values()] == [True, False]


def test_a_changed_model_reruns_only_itself(normspark, models, tmp_path, baseline):
    store, first = tmp_path / "store", release(tmp_path / "store")
    summary = normspark("refresh", configure(tmp_path, models, habitat="cheese")).json
    assert summary["changes"]["annotated"] == 50  # the habitat model's scope; the taxon model's is all 60
    taxa = [
        [row for row in rows(at / "mentions") if row["entity_type"] == "taxon"]
        for at in (first, release(store))
    ]
    assert taxa[0] == taxa[1]
    assert {row["text"] for row in rows(release(store) / "mentions") if row["entity_type"] == "habitat"} == {
        "cheese"
    }
    assert normspark("releases", "diff", "--store", store, "--json").json["model changed"]["mentions_removed"]
    inodes = [
        {file.stat().st_ino for file in at.glob("documents/*.parquet")} for at in (first, release(store))
    ]
    assert inodes[0] == inodes[1]


@pytest.mark.slow
def test_a_changed_scope_annotates_what_enters_it(normspark, models, tmp_path, baseline):
    assert normspark("refresh", configure(tmp_path, models, terms="Mice")).json["changes"]["annotated"] == 10
    mentions = rows(release(tmp_path / "store") / "mentions")
    assert {row["pmid"] for row in mentions if row["entity_type"] == "habitat"} == set(range(51, 61))


@pytest.mark.slow
def test_a_new_algorithm_annotates_everything(normspark, models, tmp_path, baseline, monkeypatch):
    monkeypatch.setattr(update, "ALGORITHM_VERSION", update.ALGORITHM_VERSION + 1)
    assert normspark("refresh", configure(tmp_path, models)).json["changes"]["annotated"] == 60


@pytest.mark.slow
def test_files_of_deletes_alone_or_of_nothing(normspark, models, tmp_path, baseline):
    write_file(tmp_path / "mirror", 2)
    assert normspark("refresh", configure(tmp_path, models)).json["rows"]["documents"] == 60
    write_file(tmp_path / "mirror", 3, deletes=[(pmid, 1) for pmid in range(1, 100)])
    assert normspark("refresh", configure(tmp_path, models), "--accept-loss").json["counts"]["deleted"] == 60
    assert (
        rows(release(tmp_path / "store") / "mentions")
        == rows(release(tmp_path / "store") / "documents")
        == []
    )
    write_file(tmp_path / "mirror", 4, [Article(1)])
    assert normspark("refresh", configure(tmp_path, models)).json["rows"]["mentions"] == 2


def test_a_new_baseline_that_loses_much_waits_for_confirmation(normspark, models, tmp_path, baseline):
    store, first = tmp_path / "store", release(tmp_path / "store")
    shutil.rmtree(tmp_path / "mirror")
    write_file(tmp_path / "mirror", 1, [*baseline[:20], Article(70)], year=26)
    refused = normspark("refresh", configure(tmp_path, models), code=4)
    assert "would lose 40 of 60 documents" in refused.json["error"]
    assert release(store) == first

    accepted = normspark("refresh", configure(tmp_path, models), "--accept-loss")
    assert accepted.err.count("done by an earlier run") == 3
    assert accepted.json["changes"] == {"new": 1, "revised": 0, "reissued": 20, "deleted": 40, "annotated": 1}
    assert accepted.json["counts"]["records"] == 21
    reused = [row for row in rows(release(store) / "mentions") if row["pmid"] != 70]
    assert reused == [row for row in rows(first / "mentions") if row["pmid"] <= 20]


def test_a_corrupt_file_is_named_and_leaves_the_release_whole(normspark, models, tmp_path, baseline):
    first = release(tmp_path / "store")
    file = write_file(tmp_path / "mirror", 2, [Article(61)])
    file.write_bytes(file.read_bytes()[:-10])
    outcome = normspark("refresh", configure(tmp_path, models), code=2)
    assert outcome.json["error"].startswith(str(file))
    assert "\n" not in outcome.json["error"]
    assert release(tmp_path / "store") == first


@pytest.mark.slow
def test_a_store_models_and_input_behind_hadoop(normspark, models, viewfs):
    folder, uri = viewfs
    shutil.copytree(models / "taxon", folder / "taxon")
    command = "refresh", "--pubmed", f"{uri}/a mirror", "--model", f"{uri}/taxon", "--store", f"{uri}/s [1]"
    write_file(folder / "a mirror", 1, [Article(1), Article(2)])
    normspark(*command)
    write_file(folder / "a mirror", 2, [Article(2, TEXTS[2])])
    normspark(*command)
    found = {row["pmid"]: row["text"] for row in rows(release(folder / "s [1]") / "mentions")}
    assert found == {1: "Listeria monocytogenes", 2: "Lactococcus lactis"}
