"""The package as a stranger gets it: a wheel, in a new environment outside the checkout."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).parent.parent


def files_under(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_the_demo_runs_from_a_wheel_installed_read_only():
    with tempfile.TemporaryDirectory() as scratch:  # a gigabyte, which pytest would keep
        folder = Path(scratch)
        home, pip = folder / "a new user", [folder / "env/bin/pip", "--quiet"]
        home.mkdir()
        subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        subprocess.run(
            [*pip, "install", "--constraint", ROOT / "constraints.txt", *folder.glob("*.whl")], check=True
        )
        (package,) = folder.glob("env/lib/*/site-packages/normspark")
        subprocess.run(["chmod", "-R", "a-w", package], check=True)
        before = files_under(package)

        # Root writes through any permission unless it gives that right up.
        unprivileged = [shutil.which("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        demo = subprocess.run(
            [*unprivileged, folder / "env/bin/normspark", "demo"],
            cwd=home,
            env={"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"},
            capture_output=True,
            text=True,
        )
        assert demo.returncode == 0, demo.stderr
        assert pq.read_table(home / "normspark-demo/current/mentions").num_rows > 100
        assert files_under(package) == before
