"""The main job through spark-submit, on two whole NLM files, read back with no help from normspark."""

import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(sys.executable).parent


def submit(job, *arguments):
    command = [PROGRAMS / "spark-submit", "--properties-file", "conf/local.properties", f"jobs/{job}.py"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYSPARK")}
    environment["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run([*command, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.realdata
def test_the_two_whole_nlm_files(data, default_models, tmp_path):
    ingested, out = tmp_path / "ingested", tmp_path / "annotated"
    counts = submit("ingest", default_models.parent / "pubmed", "--out", ingested)
    assert "50,788 records, 50,783 kept, 5 superseded, 0 deleted, 0 rejected" in counts
    selection = "--mesh", data / "mesh/desc.xml.gz", "--term", "Bacteria"
    assert "3,059 documents selected" in submit("corpus", ingested, *selection, "--out", tmp_path / "corpus")

    types = {"gene", "taxon", "habitat", "phenotype"}
    submit("annotate", ingested, *(f"--model={default_models / name}" for name in types), "--out", out)
    assert pq.read_table(out / "documents").num_rows == 50_783
    rows = duckdb.sql(
        f"""SELECT entity_type, count(concept_id), bool_and(d.text[start_offset + 1 : end_offset] = m.text)
        FROM '{out}/mentions/*.parquet' m JOIN '{out}/documents/*.parquet' d USING (doc_id) GROUP BY 1"""
    ).fetchall()
    assert {kind for kind, linked, _ in rows if linked > 1000} == types
    assert all(spans_match for *_, spans_match in rows)
