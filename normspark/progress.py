"""Progress and counts, on standard error, so that standard output holds results alone."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(message: str) -> None:
    console.print(message)


def say_counts(title: str, counts: Mapping[str, int]) -> None:
    say(f"{title}: " + ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items()))


@contextmanager
def step(title: str) -> Iterator[Callable[[float, float], None]]:
    """Show long work. Yields `report(done, total)`: a bar on a terminal, a line a minute in a log."""
    started = logged = time.monotonic()
    columns = (
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=None)

        def report(done: float, total: float) -> None:
            nonlocal logged
            bar.update(task, completed=done, total=total)
            if not console.is_terminal and total and time.monotonic() - logged > 60:
                logged = time.monotonic()
                say(f"{title}: {done / total:.0%}")

        yield report
    say(f"{title} ({time.monotonic() - started:.1f} s)")
