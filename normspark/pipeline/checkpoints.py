"""A chain of stages that a later run takes up where a failed one left it."""

import uuid
from collections.abc import Callable, Sequence
from typing import Any

from normspark.digests import digest
from normspark.pipeline.lease import Lease
from normspark.pipeline.location import Location
from normspark.pipeline.session import Engine, tracked
from normspark.progress import say


class Checkpoints:
    def __init__(self, engine: Engine, folder: Location, lease: Lease) -> None:
        self.engine, self.folder, self.lease = engine, folder, lease
        self.upstream = ""  # new whenever a stage runs, so that all those after it run too

    def stage(self, title: str, key: object, outputs: Sequence[Location], work: Callable[[], Any]) -> Any:
        """The JSON result of `work`, which runs unless it has finished before under the same key."""
        self.lease.confirm()
        marker, wanted = self.folder / f"{outputs[0].name}.json", digest([self.upstream, key])
        done = marker.read_json() if marker.exists() else {}
        if done.get("key") == wanted and all(output.exists() for output in outputs):
            say(f"{title}: done by an earlier run")
        else:
            for leftover in (marker, *outputs):
                leftover.delete()
            with tracked(self.engine.spark, title):
                done = {"key": wanted, "token": uuid.uuid4().hex, "result": work()}
            marker.write_json(done)
        self.upstream = done["token"]
        return done["result"]
