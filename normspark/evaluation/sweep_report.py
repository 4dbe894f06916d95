"""A sweep's results as a table and a plot."""

import io
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import mean, stdev
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from normspark.evaluation.grid import Embedding, Run, SweepSettings
from normspark.formats.spreadsheet import write_tsv

FACTORS = (*Embedding._fields, "train_on")
METRICS = "wang", "exact"

Row = dict[str, Any]


def summarise(settings: SweepSettings, scores: Mapping[Run, Mapping[str, float]]) -> list[Row]:
    """A row for each point of each grid, with the mean and the standard deviation over its repeats."""
    rows = []
    for grid in settings.grid:
        for embedding, train_on in grid.points():
            row = {"grid": grid.name, **embedding._asdict(), "train_on": train_on, "runs": settings.repeats}
            for metric in METRICS:
                values = [scores[run][metric] for run in settings.runs_of(embedding, train_on)]
                row[metric] = round(mean(values), 4)
                row[f"{metric}_sd"] = round(stdev(values), 4) if len(values) > 1 else None
            rows.append(row)
    return rows


def as_tsv(rows: Sequence[Row]) -> str:
    stream = io.StringIO()
    write_tsv(list(rows[0]), (row.values() for row in rows), stream)
    return stream.getvalue()


def as_png(rows: Sequence[Row]) -> bytes:
    """A panel for each grid."""
    names = list(dict.fromkeys(row["grid"] for row in rows))
    figure = Figure(figsize=(4.2 * len(names), 3.8), layout="constrained")
    panels = figure.subplots(1, len(names), sharey=True, squeeze=False)[0]
    for name, axes in zip(names, panels, strict=True):
        _draw_grid(axes, [row for row in rows if row["grid"] == name])
        axes.set_title(name, parse_math=False)
    panels[0].set_ylabel("Wang similarity (mean and SD)")
    stream = io.BytesIO()
    figure.savefig(stream, format="png", dpi=120)
    return stream.getvalue()


def _draw_grid(axes: Axes, rows: Sequence[Row]) -> None:
    """The factor with the most values runs along x. Each combination of the others is a line."""
    values = {factor: list(dict.fromkeys(row[factor] for row in rows)) for factor in FACTORS}
    x = max(FACTORS, key=lambda factor: len(values[factor]))
    others = [factor for factor in FACTORS if factor != x and len(values[factor]) > 1]
    lines = defaultdict(list)
    for row in rows:
        lines[", ".join(f"{factor} = {row[factor]}".lower() for factor in others)].append(row)
    for label, points in lines.items():
        axes.errorbar(
            [str(point[x]) for point in points],
            [point["wang"] for point in points],
            [point["wang_sd"] or 0 for point in points],
            label=label,
            marker="o",
            capsize=3,
        )
    axes.set_xlabel(x)
    axes.grid(alpha=0.3)
    if others:
        axes.legend(fontsize="small")
