"""Turn the traces that come back from Spark into one message."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark.errors import PySparkException

from normspark.errors import InputError, NormsparkError

OUR_ERROR = re.compile(r"^normspark\.errors\.(\w+): (.+?)(?=\n\s*\n|\n\tat |\s*\Z)", re.MULTILINE | re.DOTALL)
ANY_ERROR = re.compile(r"^(?:Caused by: |: )?(?:\w+\.)*\w*(?:Error|Exception): (.+)", re.MULTILINE)
REMEDIES = {
    "No space left on device": "a disk is full (the output's, or spark.local.dir); free space and run again",
    "java.lang.OutOfMemoryError": "Spark ran out of memory; raise --driver-memory or --executor-memory",
    "No module named 'normspark'": "the executors' Python lacks normspark; submit the packed environment",
}


def explain(trace: str) -> NormsparkError:
    """The error that an executor raised, or else the root cause of the trace."""
    if ours := OUR_ERROR.search(trace):
        return (InputError if ours[1] == "InputError" else NormsparkError)(ours[2])
    for symptom, remedy in REMEDIES.items():
        if symptom in trace:
            return NormsparkError(remedy)
    causes = ANY_ERROR.findall(trace) or trace.splitlines()[:1]
    return NormsparkError(f"Spark failed: {causes[-1]} (set NORMSPARK_SPARK_LOG=WARN for Spark's own log)")


@contextmanager
def explained_failures() -> Iterator[None]:
    try:
        yield
    except (Py4JJavaError, PySparkException) as error:
        raise explain(f"{error}\n\n{getattr(error, '_stackTrace', '')}") from error
    except (Py4JError, ConnectionRefusedError) as error:
        raise NormsparkError("Spark's JVM ended: it was killed or ran out of memory; run again") from error
