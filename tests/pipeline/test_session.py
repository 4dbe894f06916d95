import os
import subprocess
import sys

import pytest

from normspark.errors import NormsparkError
from normspark.pipeline.session import spark_engine
from normspark.sample import SAMPLE


def test_missing_java_is_one_line(tmp_path):
    command = [sys.executable, "-m", "normspark", "ingest", SAMPLE / "pubmed", "--out", tmp_path]
    ended = subprocess.run(
        command, env=os.environ | {"PATH": "", "JAVA_HOME": ""}, capture_output=True, text=True
    )
    [line] = ended.stderr.splitlines()
    assert ended.returncode == 1
    assert "install Java 17" in line


def test_a_failure_in_the_jvm_is_one_line(spark, tmp_path):
    (tmp_path / "part.parquet").write_text("not Parquet")
    with pytest.raises(NormsparkError, match=r"part\.parquet") as raised, spark_engine() as engine:
        engine.spark.read.schema("id long").parquet(str(tmp_path)).collect()
    assert "\n" not in str(raised.value)
