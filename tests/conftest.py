import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def data():
    """The folder of real data, for tests marked `realdata`."""
    return Path(os.environ.get("DATA", ROOT / "../shared/data")).resolve()


@pytest.fixture(scope="session")
def default_models():
    """The folder that `make models` fills, for tests marked `realdata`."""
    return ROOT / "build/models"
