"""Output folders that are built aside and then switched in, and that never replace what we did not make."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from normspark.errors import InputError
from normspark.pipeline.lease import FILE_ERRORS, leased
from normspark.pipeline.location import Location

# Spark and pyarrow skip a name that starts with an underscore.
CONTENTS = "_normspark.json"
_HADOOP_CHECKSUM = re.compile(r"(^|/)\.[^/]+\.crc$")


@contextmanager
def built_aside(*targets: Location) -> Iterator[Location]:
    """Yield a scratch folder, in which to build a folder named like each target. The targets are siblings.

    They are replaced when the block ends well; otherwise they stay as they were.
    """
    for target in targets:
        _require_replaceable(target)
    aside = targets[0].parent / f".{targets[0].name}.normspark"
    built, replaced = aside / "built", aside / "replaced"
    with leased(aside / "leases", targets[0]) as lease:
        try:
            built.delete()
            replaced.delete()
            built.make_folder()
            yield built
            lease.confirm()
            for target in targets:
                _require_replaceable(target)
                (built / target.name / CONTENTS).write_json({"files": _contents(built / target.name)})
            # All the old ones leave first, so that old and new tables are never seen side by side.
            for target in filter(Location.exists, targets):
                target.rename(replaced / target.name)
            for target in targets:
                (built / target.name).rename(target)
        finally:
            with suppress(*FILE_ERRORS):  # the next run clears what is left
                lease.confirm()
                aside.delete()


def _contents(folder: Location) -> list[str]:
    names = (entry.location.uri.removeprefix(f"{folder.uri}/") for entry in folder.files(hidden=True))
    return [name for name in names if name != CONTENTS and not _HADOOP_CHECKSUM.search(name)]


def _require_replaceable(target: Location) -> None:
    status = target.status()
    if status and not status.is_folder:
        raise InputError(f"{target}: is a file, where a folder is to be written; choose another output")
    ours = (target / CONTENTS).read_json()["files"] if (target / CONTENTS).exists() else []
    foreign = set(_contents(target)) - set(ours)
    if foreign:
        raise InputError(
            f"{target}: holds {min(foreign)}, which normspark did not write; move it or choose another output"
        )
