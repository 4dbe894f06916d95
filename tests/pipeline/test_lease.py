import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from normspark.pipeline import lease as leases
from normspark.pipeline.hadoop import locate
from normspark.pipeline.lease import EXPIRY_SECONDS, BusyError, leased


@pytest.fixture
def folder(tmp_path):
    return locate(tmp_path)


def test_of_writers_that_start_together_exactly_one_is_let_in(folder):
    start, others_refused = threading.Barrier(2), threading.Event()

    def write():
        start.wait()
        with leased(folder, folder):
            others_refused.wait(30)

    with ThreadPoolExecutor() as pool:
        outcomes = as_completed([pool.submit(write) for _ in range(2)])
        assert isinstance(next(outcomes).exception(), BusyError)
        others_refused.set()
        assert next(outcomes).exception() is None
    assert not folder.names()


def test_a_dead_writer_on_this_host_is_taken_over_at_once(folder):
    with subprocess.Popen(["true"]) as ended:
        pass
    (folder / "a.json").write_json({"host": socket.gethostname(), "pid": ended.pid, "renewed": time.time()})
    with leased(folder, folder):
        assert "a.json" not in folder.names()


def test_a_writer_on_another_host_holds_until_its_claim_expires(folder):
    (folder / "a.json").write_json({"host": "other", "pid": 7, "renewed": time.time()})
    with pytest.raises(BusyError, match="process 7 on other"), leased(folder, folder):
        pass
    (folder / "a.json").write_json({"host": "other", "pid": 7, "renewed": time.time() - EXPIRY_SECONDS - 1})
    with leased(folder, folder):
        assert "a.json" not in folder.names()


def test_a_lease_is_renewed_but_never_revived(folder, monkeypatch):
    monkeypatch.setattr(leases, "RENEW_SECONDS", 0.01)
    with leased(folder, folder) as lease:
        first = lease.file.read_json()
        while lease.file.read_json() == first:
            time.sleep(0.01)
    with pytest.raises(BusyError, match="took over"):
        lease.confirm()
