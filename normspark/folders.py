"""Local output folders that appear whole or not at all, and never replace what we did not make."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from normspark.errors import InputError

# Lists what we wrote in a folder, as paths relative to it; nothing if the folder is not ours.
Inventory = Callable[[Path], set[str]]


def check_replaceable(folder: Path, ours: Inventory) -> None:
    """Refuse a path that holds anything but our own earlier output. Worth calling before long work."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError(f"{folder} is a file; choose a folder for the output")
    present = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}
    if foreign := sorted(present - ours(folder)):
        raise InputError(
            f"{folder} holds {foreign[0]}, which this command did not write; choose another folder"
        )


@contextmanager
def replacing(folder: Path, ours: Inventory) -> Iterator[Path]:
    """Yield an empty folder to fill, which takes the place of `folder` if nothing fails."""
    check_replaceable(folder, ours)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    aside = Path(tempfile.mkdtemp(prefix=f".{folder.name}-", dir=folder.parent))
    try:
        (aside / "new").mkdir()
        yield aside / "new"
        if folder.exists():
            folder.rename(aside / "old")
        (aside / "new").rename(folder)
    finally:
        if not folder.exists() and (aside / "old").exists():
            (aside / "old").rename(folder)
        shutil.rmtree(aside)
