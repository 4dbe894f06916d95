"""Every command and recipe of docs/querying.md, on the demo's store."""

import json
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

pytestmark = pytest.mark.slow

PAGE = (Path(__file__).parents[2] / "docs/querying.md").read_text(encoding="utf-8")
COLUMNS = "subject_label", "object_label", "pmid", "sentence"


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


def shell(script, folder):
    define = f'normspark() {{ "{sys.executable}" -m normspark "$@"; }}\n'
    done = subprocess.run(["bash", "-ec", define + script], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("querying")
    shell("normspark demo", folder)
    return folder


def test_the_commands_run(folder):
    output = "".join(shell(block, folder) for block in blocks("sh"))
    assert "Camembert" in output
    papers = set(re.findall(r"^(\d+) \(\d+\)  Trp53", output, re.MULTILINE))
    assert "990000023" in papers
    assert "990000027" not in papers  # retracted
    for name in ("trp53.csv", "demo.pubtator", "recent.xml", "report.html"):
        assert "Trp53" in (folder / name).read_text(encoding="utf-8")


def test_the_recipes_agree_with_the_search(folder, spark, monkeypatch):
    search = "normspark query --store normspark-demo --concept Bacteria --with cheese --format json"
    expected = sorted(tuple(row[name] for name in COLUMNS) for row in json.loads(shell(search, folder)))
    assert len(expected) > 10
    monkeypatch.chdir(folder)

    [plain_sql] = blocks("sql")
    assert sorted(duckdb.sql(plain_sql).fetchall()) == expected

    with_pandas, with_spark = blocks("python")
    names = {"spark": spark}
    exec(with_pandas, names)
    assert sorted(names["answer"].itertuples(index=False, name=None)) == expected
    # The JVM keeps the working directory that it started in.
    exec(with_spark.replace("normspark-demo", str(folder / "normspark-demo")), names)
    assert sorted(map(tuple, names["answer"].collect())) == expected
