"""Start Spark: embedded, on a named master, or inside `spark-submit`."""

import logging
import os
import shutil
import subprocess
import sys
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import psutil
from py4j.java_gateway import JavaGateway
from py4j.protocol import Py4JError
from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkRuntimeError
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession

from normspark.errors import NormsparkError
from normspark.pipeline.failures import explained_failures
from normspark.pipeline.hadoop import locate
from normspark.pipeline.location import Location
from normspark.progress import step
from normspark.uris import is_local

# Each of these yields to a property that the operator has set.
DEFAULTS = {
    "spark.app.name": "normspark",
    "spark.ui.showConsoleProgress": "false",
    "spark.python.sql.dataFrameDebugging.enabled": "false",
    "spark.sql.parquet.compression.codec": "zstd",
    "spark.hadoop.parquet.compression.codec.zstd.level": "1",
    "spark.hadoop.mapreduce.fileoutputcommitter.marksuccessfuljobs": "false",
    "spark.sql.parquet.columnarReaderBatchSize": "2000",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "2000",
    "spark.sql.execution.arrow.maxBytesPerBatch": "4m",
    "spark.sql.files.maxPartitionBytes": "16m",
    "spark.sql.files.openCostInBytes": "64k",
    "spark.executorEnv.OMP_NUM_THREADS": "1",
    "spark.executorEnv.OPENBLAS_NUM_THREADS": "1",
}
ONE_MACHINE_DEFAULTS = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.sql.shuffle.partitions": str(max(8, 2 * (os.cpu_count() or 1))),
    "spark.sql.sources.parallelPartitionDiscovery.threshold": "100000",
}
# Batch work gains nothing from short pauses. The thresholds, twenty times the JVM's own, keep its optimising
# compiler for the loops over rows: on Spark's planner it would spend a quarter of a short job's CPU time.
# Room for Spark's classes saves full collections at the start.
# Huge pages make fresh heap cheaper; a remark on their absence would land among the results.
JVM_OPTIONS = (
    "-XX:+UseParallelGC -XX:MetaspaceSize=256m -XX:+UseTransparentHugePages -Xlog:pagesize=off "
    "-XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000 "
    "-XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=800000"
)
INSTALL_JAVA = "install Java 17 or later (on Debian or Ubuntu: apt install openjdk-17-jre-headless)"


class Engine:
    """Spark, started when first needed, so that a job with nothing to do never pays for it."""

    def __init__(self, master: str | None = None) -> None:
        self.master = master
        self.owns_session = False

    @cached_property
    def spark(self) -> SparkSession:
        if running := SparkSession.getActiveSession():
            return running
        self.owns_session = True
        return _start(self.master)

    def locate(self, uri: str | Path) -> Location:
        """A path or URI. One that is not on this machine's disk starts Spark, for its Hadoop client."""
        if not is_local(str(uri)):
            _ = self.spark
        return locate(uri)

    def stop(self) -> None:
        if self.owns_session and "spark" in vars(self):
            with suppress(Py4JError, OSError):  # a JVM that died has been reported already
                self.spark.stop()


@contextmanager
def spark_engine(master: str | None = None) -> Iterator[Engine]:
    """Spark on demand. Whatever fails inside it comes out as one `NormsparkError`."""
    engine = Engine(master)
    try:
        with explained_failures():
            yield engine
    finally:
        engine.stop()


@contextmanager
def tracked(spark: SparkSession, title: str) -> Iterator[None]:
    """Show the progress of the Spark jobs that this thread runs inside the block."""
    context, group, finished = spark.sparkContext, uuid.uuid4().hex, threading.Event()
    tracker = context.statusTracker()

    def count_tasks() -> tuple[int, int]:
        jobs = filter(None, map(tracker.getJobInfo, tracker.getJobIdsForGroup(group)))
        stages = [tracker.getStageInfo(max(job.stageIds)) for job in jobs if job.stageIds]
        tasks = [(stage.numCompletedTasks, stage.numTasks) for stage in stages if stage]
        return sum(done for done, _ in tasks), sum(total for _, total in tasks)

    with step(title) as report:

        def follow() -> None:
            with suppress(Py4JError, OSError):  # the working thread reports a JVM that died
                while not finished.wait(1):
                    report(*count_tasks())

        context.setJobGroup(group, title)
        follower = threading.Thread(target=follow, daemon=True)
        follower.start()
        try:
            yield
        finally:
            finished.set()
            follower.join()


def _start(master: str | None) -> SparkSession:
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    log_level = os.environ.get("NORMSPARK_SPARK_LOG")
    if not log_level:
        logging.getLogger().addHandler(logging.NullHandler())  # py4j logs a trace there when the JVM dies
    submitted = "PYSPARK_GATEWAY_PORT" in os.environ
    # A process has one JVM, which outlives its sessions.
    gateway = SparkContext._gateway or (launch_gateway() if submitted else _launch_jvm(master, not log_level))
    conf = SparkConf(_jvm=gateway.jvm)
    if master:
        conf.setMaster(master)
    one_machine = (conf.get("spark.master") or "local").startswith("local")
    for key, value in (DEFAULTS | (ONE_MACHINE_DEFAULTS if one_machine else {})).items():
        conf.setIfMissing(key, value)
    _set_log_level(gateway, log_level or conf.get("spark.log.level") or "OFF")
    return SparkSession(SparkContext(conf=conf, gateway=gateway))


def _launch_jvm(master: str | None, quiet: bool) -> JavaGateway:
    home = os.environ.get("JAVA_HOME")
    if not shutil.which(f"{home}/bin/java" if home else "java"):
        where = f"under JAVA_HOME ({home})" if home else "on the PATH"
        raise NormsparkError(f"Spark needs Java, and there is none {where}; {INSTALL_JAVA}")
    if not master or master.startswith("local"):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    # Embedded, the driver is also the executor, and Spark's 1 GB is too little for many cores.
    heap = min(psutil.virtual_memory().total // 2, (2 << 30) + (256 << 20) * (os.cpu_count() or 1))
    arguments = f"--driver-memory {heap >> 20}m --driver-java-options '{JVM_OPTIONS}' pyspark-shell"
    os.environ.setdefault("PYSPARK_SUBMIT_ARGS", arguments)
    try:
        return launch_gateway(popen_kwargs={"stdout": 2, "stderr": subprocess.DEVNULL if quiet else None})
    except PySparkRuntimeError as error:
        raise NormsparkError(
            f"Java could not start Spark; {INSTALL_JAVA}, or set NORMSPARK_SPARK_LOG=WARN to see why"
        ) from error


def _set_log_level(gateway: JavaGateway, level: str) -> None:
    """Before the context exists, since most of the noise comes from its start."""
    utils = getattr(getattr(gateway.jvm.org.apache.spark.util, "Utils$"), "MODULE$")
    utils.initializeLogIfNecessary(False, True)
    utils.setLogLevel(gateway.jvm.org.apache.logging.log4j.Level.toLevel(level))
