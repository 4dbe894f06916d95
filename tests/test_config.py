from pathlib import Path

import pytest

from normspark.config import Config, read_settings
from normspark.errors import InputError

ROOT = Path(__file__).parent.parent
VALID = """
pubmed = "mirror"
store = "hdfs://cluster/store"
[models.taxon]
kind = "taxa"
taxdump = "${DUMPS}/a"
"""


def read(tmp_path, text):
    (tmp_path / "job.toml").write_text(text, encoding="utf-8", newline="")
    return read_settings(tmp_path / "job.toml", Config)


def test_paths_start_at_the_file_and_variables_at_where_they_were_set(tmp_path, monkeypatch):
    text = "\ufeff" + (VALID + '[variables]\nDUMPS = "dumps"').replace("\n", "\r\n")
    config = read(tmp_path, text)
    assert (config.pubmed, config.store) == ([str(tmp_path / "mirror")], "hdfs://cluster/store")
    assert config.models["taxon"].taxdump == tmp_path / "dumps/a"
    monkeypatch.setenv("DUMPS", "other")
    assert read(tmp_path, text).models["taxon"].taxdump == Path.cwd() / "other/a"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("taxdump", "taxdmp", "models.taxon.taxdmp: unknown key; did you mean taxdump?"),
        ("taxdump", "keep = 1\ntaxdump", "models.taxon.keep: unknown key in this table"),
        ('pubmed = "mirror"', "", "pubmed: is missing"),
        ('"taxa"', '"species"', "models.taxon: give kind as"),
        ('"mirror"', '"C:\\Users"', "not valid TOML"),
        ("DUMPS", "UNSET_NAME", "${UNSET_NAME} is not set"),
        ("[models", "scopes.taxa.terms = []\n[models", "[scopes] names no model"),
        ("[models", "release.keep = 1\n[models", "release.keep: Input should be greater"),
    ],
)
def test_mistakes_are_named(tmp_path, monkeypatch, old, new, message):
    monkeypatch.setenv("DUMPS", "dumps")
    with pytest.raises(InputError) as raised:
        read(tmp_path, VALID.replace(old, new))
    assert message in str(raised.value)


def test_the_shipped_configuration_is_valid():
    assert len(read_settings(ROOT / "conf/shared-data.toml", Config).models) == 4
