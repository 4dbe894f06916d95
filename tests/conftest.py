import os
from pathlib import Path

import pytest
from hypothesis import settings

from normspark.config import Config, read_settings
from normspark.sample import SAMPLE
from normspark.training import train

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


@pytest.fixture(scope="session")
def sample_models(tmp_path_factory):
    """The demo's four models, trained without word vectors, and so without Spark."""
    folder = tmp_path_factory.mktemp("sample-models")
    config = read_settings(SAMPLE / "demo.toml", Config, {"OUT": str(folder)})
    for name, model in config.models.items():
        train(model, folder / name, taxa=folder / "taxon" if name == "gene" else None)
    return [folder / name for name in config.models]
