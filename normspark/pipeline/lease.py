"""One writer at a time, on file systems that have no locks.

A writer puts its claim in a folder and then looks for others. Of two that overlap, at least one sees the
other, so no atomic operation is needed, and removing a dead writer's claim cannot race with anything.
"""

import random
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace

import psutil
from py4j.protocol import Py4JError

from normspark.errors import NormsparkError
from normspark.pipeline.location import Location

RENEW_SECONDS = 30
EXPIRY_SECONDS = 300
ATTEMPTS = 5
FILE_ERRORS = (OSError, Py4JError, NormsparkError)


class BusyError(NormsparkError):
    """Another writer is at work; a later run will succeed."""

    exit_code = 3


@dataclass(frozen=True)
class Claim:
    host: str
    pid: int
    renewed: float

    def is_live(self) -> bool:
        if time.time() - self.renewed > EXPIRY_SECONDS:
            return False
        try:
            return self.host != socket.gethostname() or psutil.Process(self.pid).status() != "zombie"
        except psutil.NoSuchProcess:
            return False


class Lease:
    def __init__(self, folder: Location, subject: Location) -> None:
        self.file = folder / f"{uuid.uuid4().hex}.json"
        self.subject = subject
        self.claim = Claim(socket.gethostname(), psutil.Process().pid, time.time())

    def acquire(self) -> None:
        for _ in range(ATTEMPTS):
            self._write()
            if not (rivals := self._live_rivals()):
                return
            self.file.delete()
            time.sleep(random.uniform(0.02, 0.3))  # two that saw each other both withdrew; one returns first
        raise BusyError(
            f"{self.subject}: process {rivals[0].pid} on {rivals[0].host} is writing here; "
            "run again when it has finished"
        )

    def confirm(self) -> None:
        """Stop a writer that stalled for so long that another took over."""
        if not self.file.exists():
            raise BusyError(f"{self.subject}: another writer took over while this one was stalled")

    def renew_until(self, released: threading.Event) -> None:
        while not released.wait(RENEW_SECONDS):
            with suppress(*FILE_ERRORS):  # try again later; `confirm` tells the writer if the lease is lost
                self.confirm()
                self._write()

    def _write(self) -> None:
        self.file.write_json(asdict(replace(self.claim, renewed=time.time())))

    def _live_rivals(self) -> list[Claim]:
        rivals = []
        for file in (entry.location for entry in self.file.parent.entries() if entry.location != self.file):
            try:
                claim = Claim(**file.read_json())
            except FILE_ERRORS:
                if file.exists():
                    raise
                continue  # withdrawn since the listing
            if claim.is_live():
                rivals.append(claim)
            else:
                file.delete()
        return rivals


@contextmanager
def leased(folder: Location, subject: Location) -> Iterator[Lease]:
    """Hold the right to write `subject`, by a claim in `folder` that is renewed in the background."""
    lease, released = Lease(folder, subject), threading.Event()
    lease.acquire()
    renewer = threading.Thread(target=lease.renew_until, args=[released], daemon=True)
    renewer.start()
    try:
        yield lease
    finally:
        released.set()
        renewer.join()
        with suppress(*FILE_ERRORS):  # a claim left behind is taken over
            lease.file.delete()
