"""A standalone master and two workers on loopback, with the packed environment and no local path."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pyspark
import pytest

from tests.pipeline.nlm import TEXTS, Article, content, release, rows, write_file

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SPARK = Path(pyspark.__file__).parent
ENVIRONMENT = os.environ | {
    "SPARK_HOME": str(SPARK),
    "SPARK_LOCAL_IP": "127.0.0.1",
    "SPARK_PUBLIC_DNS": "127.0.0.1",
}


@contextmanager
def started(command, log):
    """A process in a group of its own, which ends with the block."""
    with log.open("w") as stream:
        process = subprocess.Popen(
            command, cwd=ROOT, env=ENVIRONMENT, stdout=stream, stderr=stream, start_new_session=True
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def wait_for(text, log, process):
    while text not in log.read_text():
        assert process.poll() is None, log.read_text()
        time.sleep(0.05)


@pytest.fixture
def cluster(tmp_path):
    """The master's URL, and the workers' processes."""
    subprocess.run(["make", "pack"], cwd=ROOT, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, common = f"spark://127.0.0.1:{port}", ["--host", "127.0.0.1", "--webui-port", "0"]
    (tmp_path / "master.properties").write_text("spark.master.rest.enabled false\n")
    with ExitStack() as stack:

        def daemon(kind, name, ready, *arguments):
            command = [SPARK / "bin/spark-class", f"org.apache.spark.deploy.{kind}", *common, *arguments]
            process = stack.enter_context(started(command, tmp_path / f"{name}.log"))
            wait_for(ready, tmp_path / f"{name}.log", process)
            return process

        daemon(
            "master.Master",
            "master",
            "ALIVE",
            "--port",
            str(port),
            "--properties-file",
            tmp_path / "master.properties",
        )
        resources = "--cores", "1", "--memory", "1g"
        workers = [
            daemon("worker.Worker", name, "registered with", *resources, "--work-dir", tmp_path / name, url)
            for name in ("one", "two")
        ]
        yield url, workers


def test_a_cluster_that_loses_a_worker_gives_the_rows_of_a_local_run(
    spark, normspark, models, cluster, tmp_path
):
    (url, workers), data, log = cluster, tmp_path / "data", tmp_path / "job.log"
    shutil.copytree(models, data / "models")
    for number in range(1, 5):
        articles = [
            Article(pmid, TEXTS[(pmid + number) % 4]) for pmid in range(1000 * number, 1000 * number + 1500)
        ]
        write_file(data / "mirror", number, articles, [(1000 + number, 1)])

    def options(root):
        return [f"--model={root}/models/taxon", f"--model={root}/models/habitat"]

    def submit(job, *arguments):
        properties = {
            "spark.executor.cores": 1,
            "spark.executor.memory": "1g",
            "spark.driver.host": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.log.level": "INFO",
            "spark.pyspark.driver.python": sys.executable,
            "spark.hadoop.fs.viewfs.mounttable.cluster.link./data": data.as_uri(),
        }
        command = [
            SPARK / "bin/spark-submit",
            "--master",
            url,
            "--properties-file",
            "conf/standalone.properties",
        ]
        command += [word for key, value in properties.items() for word in ("--conf", f"{key}={value}")]
        return started([*command, f"jobs/{job}.py", *arguments, *options(uri)], log)

    uri = "viewfs://cluster/data"
    with submit("refresh", f"--pubmed={uri}/mirror", f"--store={uri}/store") as job:
        while not list(data.glob("store/work/fresh-1/_temporary")):
            assert job.poll() is None, log.read_text()
            time.sleep(0.05)
        os.killpg(workers[0].pid, signal.SIGKILL)
        assert job.wait() == 0, log.read_text()
    assert "Lost executor" in log.read_text()
    normspark("refresh", f"--pubmed={data}/mirror", f"--store={tmp_path}/local", *options(data))
    assert content(release(data / "store")) == content(release(tmp_path / "local"))

    with submit("annotate", f"{uri}/mirror/*.gz", f"--out={uri}/plain") as job:
        assert job.wait() == 0, log.read_text()
    assert rows(data / "plain/mentions") == rows(release(tmp_path / "local") / "mentions") != []
