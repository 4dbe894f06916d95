import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import duckdb
import pytest

from normspark import tables
from normspark.cli import main
from normspark.pipeline.manifest import Counts, Manifest
from normspark.release import derivations
from normspark.release.vocabulary import write_ancestors, write_concepts
from tests.handmade import MODEL, PAPERS, Listed, rows_of, write_annotated


def add_release(store, release_id, documents, mentions):
    """What the pipeline publishes, made with the same SQL but without Spark."""
    folder = write_annotated(store / "releases" / release_id, documents, mentions)
    for name in tables.RELEASE_TABLES:
        (folder / name).mkdir(exist_ok=True)
    write_concepts(Listed().vocabulary(), MODEL, folder / "concepts/model.parquet")
    write_ancestors(Listed().vocabulary(), MODEL, folder / "ancestors/model.parquet")
    pairs = derivations.pairs_in_one_sentence(
        "concept_id IN ('NCBITaxon:562', 'NCBITaxon:1639')", "concept_id LIKE 'H:%'"
    )
    derived = {
        "concept_documents": derivations.CONCEPT_DOCUMENTS,
        "cooccurrences": f"FROM ({pairs}) WHERE doc_id NOT IN (SELECT doc_id FROM documents WHERE retracted)",
        "cooccurrence_counts": derivations.COOCCURRENCE_COUNTS,
    }
    with duckdb.connect() as db:
        for name in ("documents", "mentions"):
            db.read_parquet([str(file) for file in (folder / name).iterdir()]).create_view(name)
        for name, sql in derived.items():
            db.sql(sql).select(*tables.RELEASE_TABLES[name].names).create(name)
            db.table(name).to_parquet(str(folder / name / "part-0.parquet"))
        rows = {name: db.table(name).shape[0] for name in ("documents", "mentions", "cooccurrences")}
    manifest = Manifest(
        id=release_id,
        created="2030-01-01T00:00:00+00:00",
        previous=(store / "current").resolve().name if (store / "current").exists() else None,
        partial=True,
        algorithm_version=1,
        counts=Counts(records=len(documents) + 3, kept=len(documents), deleted=1, rejected={"too_long": 2}),
        changes={"new": len(documents)},
        rows=rows,
        settings={},
        models=[],
        inputs=[],
    )
    (folder / "manifest.json").write_text(manifest.model_dump_json())
    (store / "CURRENT").write_text(f"{release_id}\n")
    (store / "current").unlink(missing_ok=True)
    (store / "current").symlink_to(folder)
    return store


@pytest.fixture(scope="session")
def publish():
    return add_release


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    return add_release(tmp_path_factory.mktemp("release") / "store", "r1", *rows_of(PAPERS))


@pytest.fixture
def cli(capfd):
    """Runs a command and expects an exit code. Returns its standard output, and its messages on one line."""

    def run(*arguments, code=0):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        output, messages = capfd.readouterr()
        assert stop.value.code == code, messages
        return output, " ".join(messages.split())

    return run


@pytest.fixture(scope="session")
def program():
    """Finds a program. A developer's machine may lack it; CI may not."""

    def find(name, *folders):
        found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
        if not found:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")
        return Path(found).resolve()

    return find


@pytest.fixture(scope="session")
def postgres_server(program):
    """A server of our own on loopback. Yields its URL, which holds a password, less the database's name."""
    programs = program("initdb", *Path("/usr/lib/postgresql").glob("*/bin")).parent
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with tempfile.TemporaryDirectory() as name, socket.socket() as probe:
        folder = Path(name)
        (folder / "password").write_text("s3cret/pass")
        if user:
            shutil.chown(folder, user)
            shutil.chown(folder / "password", user)
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()

        def run(command, *arguments):
            subprocess.run([programs / command, "-D", "data", *arguments], cwd=folder, user=user, check=True)

        run(
            "initdb",
            "-U",
            "curator",
            "-A",
            "password",
            "--pwfile=password",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        )
        options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off"
        run("pg_ctl", "start", "-l", "log", "-o", options)
        try:
            yield f"postgresql://curator:s3cret%2Fpass@127.0.0.1:{port}/"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")
