"""Run a sweep's trials as Spark tasks. Each score is kept as it arrives, so a broken sweep resumes."""

import shutil
import tempfile
import uuid
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from functools import partial
from pathlib import Path

from pyspark import SparkContext, SparkFiles

from normspark.errors import InputError
from normspark.evaluation.grid import Run, SweepSettings, Trial, as_trials
from normspark.evaluation.sweep_report import as_png, as_tsv, summarise
from normspark.evaluation.trials import Scores, gather_inputs, run_trial
from normspark.pipeline.location import Location
from normspark.pipeline.session import Engine
from normspark.progress import step

RUNS, TABLE, PLOT = "sweep-runs", "results.tsv", "results.png"
MAX_WAITING_JOBS = 64  # each holds a thread of the driver


def run_sweep(engine: Engine, settings: SweepSettings, out: Location) -> dict[str, int]:
    """Write the table and the plot to `out`. Returns counts."""
    _require_ours(out)
    with tempfile.TemporaryDirectory(prefix="normspark-") as scratch:
        with step("Reading the sweep's inputs"):
            # Scores are filed by their inputs, so a change of those never mixes old ones in.
            folder = out / RUNS / gather_inputs(settings, Path(scratch))
        files = {run: folder / f"{run.name}.json" for run in settings.runs()}
        done = set(folder.names())
        waiting = [run for run, file in files.items() if file.name not in done]
        if trials := as_trials(waiting):
            results = _run_trials(engine.spark.sparkContext, trials, settings, Path(scratch))
            with closing(results), step(f"Running {len(trials)} trials") as report:
                for finished, scores in enumerate(results, 1):
                    for run, values in scores.items():
                        files[run].write_json(values)
                    report(finished, len(trials))
    rows = summarise(settings, {run: file.read_json() for run, file in files.items()})
    (out / TABLE).write_bytes(as_tsv(rows).encode())
    (out / PLOT).write_bytes(as_png(rows))
    return {"points": len(rows), "new_runs": len(waiting), "earlier_runs": len(files) - len(waiting)}


def _require_ours(out: Location) -> None:
    status = out.status()
    if status and (not status.is_folder or (out.names() and not (out / RUNS).exists())):
        raise InputError(f"{out}: holds something other than a sweep; choose an empty folder for the output")


def _run_trials(
    context: SparkContext, trials: Sequence[Trial], settings: SweepSettings, inputs: Path
) -> Generator[dict[Run, Scores], None, None]:
    """A job for each trial, since a job of many tasks would hand nothing back until its slowest had ended."""
    name = f"sweep-{uuid.uuid4().hex}"
    # Spark's own folder, because an executor that joins later fetches the archive then.
    archive = shutil.make_archive(str(Path(SparkFiles.getRootDirectory(), "outgoing", name)), "zip", inputs)
    context.addArchive(archive)
    task = partial(_run_on_executor, settings=settings, archive=Path(archive).name)

    def run(trial: Trial) -> dict[Run, Scores]:
        context.setJobGroup(name, f"sweep: {trial}")
        return context.parallelize([trial], 1).map(task).collect()[0]

    pool = ThreadPoolExecutor(MAX_WAITING_JOBS)
    try:
        for future in as_completed([pool.submit(run, trial) for trial in trials]):
            yield future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        context.cancelJobGroup(name)


def _run_on_executor(trial: Trial, settings: SweepSettings, archive: str) -> dict[Run, Scores]:
    return run_trial(trial, settings, Path(SparkFiles.get(archive)))
