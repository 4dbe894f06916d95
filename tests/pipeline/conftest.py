import json
from typing import NamedTuple

import pytest

from normspark.cli import main
from normspark.concepts.settings import ConceptSettings
from normspark.pipeline.session import spark_engine
from normspark.sample import SAMPLE
from normspark.taxa.settings import TaxonSettings
from normspark.training import train


@pytest.fixture(scope="session")
def spark():
    """One embedded Spark for the whole test run. Commands run in this process use it too."""
    with spark_engine("local[2]") as engine:
        session = engine.spark
        session.conf.set("spark.sql.shuffle.partitions", "2")
        yield session


@pytest.fixture(scope="session")
def viewfs(spark, tmp_path_factory):
    """A folder, and the URI under which Hadoop reaches it by a scheme that is not the local one."""
    folder = tmp_path_factory.mktemp("mounted")
    spark.sparkContext._jsc.hadoopConfiguration().set("fs.viewfs.mounttable.test.link./data", folder.as_uri())
    return folder, "viewfs://test/data"


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    """A folder with three small models: `taxon`, `habitat`, and `cheese`, which knows fewer habitats."""
    folder = tmp_path_factory.mktemp("models")
    train(TaxonSettings(taxdump=SAMPLE / "taxdump"), folder / "taxon")
    for name, root in (("habitat", "DEMO:0001"), ("cheese", "DEMO:0012")):
        train(ConceptSettings(ontology=SAMPLE / "biotopes.obo", type="habitat", roots=[root]), folder / name)
    return folder


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def normspark(capsys):
    """Runs a command in this process. Its exit code must be `code`."""

    def run(*arguments, code=0):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        outcome = Outcome(ended.value.code, *capsys.readouterr())
        assert outcome.code == code, outcome.err
        return outcome

    return run
