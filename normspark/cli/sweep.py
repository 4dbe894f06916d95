from pathlib import Path
from typing import Annotated

import typer

from normspark.cli.pipeline import Master

app = typer.Typer()


@app.command()
def sweep(
    config: Annotated[Path, typer.Argument(help="A TOML file with the inputs and the grids.")],
    out: Annotated[str, typer.Option(help="The folder for the table and the plot. Give it again to resume.")],
    master: Master = None,
) -> None:
    """Screen window, vector size, preprocessing and training set, as parallel Spark tasks."""
    from normspark.config import read_settings
    from normspark.evaluation.grid import SweepSettings
    from normspark.pipeline.session import spark_engine
    from normspark.pipeline.sweep import PLOT, TABLE, run_sweep
    from normspark.progress import say_counts

    settings = read_settings(config, SweepSettings)
    with spark_engine(master) as engine:
        folder = engine.locate(out)
        say_counts(f"Wrote {TABLE} and {PLOT} to {folder}", run_sweep(engine, settings, folder))
        print((folder / TABLE).read_bytes().decode(), end="")
