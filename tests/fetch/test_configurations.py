"""The shipped PubMed configurations need nothing that `fetch` does not bring."""

from pathlib import Path

import pytest

from normspark.config import Config, read_settings
from normspark.fetch.catalog import read_catalog

CONF = Path(__file__).parents[2] / "conf"

pytestmark = pytest.mark.parametrize("name", ["pubmed.toml", "pubmed-small.toml"])


def test_every_input_is_downloaded_or_shipped(name, tmp_path):
    config = read_settings(CONF / name, Config, {"PUBMED_HOME": str(tmp_path)})
    downloads = [Path(config.data, source.path) for group in read_catalog() for source in group.sources]
    missing = [
        path
        for settings in (config, *config.models.values())
        for path in settings.input_paths()
        if not (path.is_relative_to(config.pubmed[0]) or (path.is_relative_to(CONF) and path.exists()))
        and not any(file.is_relative_to(path) for file in downloads)
    ]
    assert missing == []


def test_the_models_are_those_of_make_models(name, tmp_path):
    def models(config):
        # Plain abstracts come from the mirror in one, and from the data folder in the other.
        return {key: model.model_dump(exclude={"unlabelled"}) for key, model in config.models.items()}

    config = read_settings(CONF / name, Config, {"PUBMED_HOME": str(tmp_path)})
    assert models(config) == models(read_settings(CONF / "shared-data.toml", Config, {"DATA": config.data}))
