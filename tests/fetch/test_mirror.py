import gzip
import random

import pytest

from normspark.cli import main
from normspark.errors import InputError, NormsparkError
from normspark.fetch.client import DownloadError
from normspark.fetch.ledger import open_ledger
from normspark.fetch.mirror import mirror_pubmed

FIRST = "/pubmed/baseline/pubmed26n0001.xml.gz"
SERIES = [FIRST, "/pubmed/baseline/pubmed26n0002.xml.gz", "/pubmed/updatefiles/pubmed26n0003.xml.gz"]


def content(seed):
    return gzip.compress(random.Random(seed).randbytes(4000), mtime=0)


@pytest.fixture
def nlm(server):
    for path in SERIES:
        server.publish(path, content(path))
    return server


def mirrored(folder):
    return {f"/pubmed/{file.relative_to(folder)}": file.read_bytes() for file in folder.glob("*/[!.]*")}


def local(folder, path):
    return folder / path.removeprefix("/pubmed/")


def test_mirrors_files_with_their_checksums_and_shows_the_terms(nlm, tmp_path, capsys):
    assert mirror_pubmed(nlm.settings(), tmp_path) == {"downloaded": 3, "up_to_date": 0, "removed": 0}
    assert mirrored(tmp_path) == nlm.files
    assert "National Library of Medicine" in capsys.readouterr().err


def test_asks_only_for_what_is_new(nlm, tmp_path):
    mirror_pubmed(nlm.settings(), tmp_path)
    nlm.publish(new := "/pubmed/updatefiles/pubmed26n0004.xml.gz", content(4))
    nlm.requests.clear()
    assert mirror_pubmed(nlm.settings(), tmp_path) == {"downloaded": 1, "up_to_date": 3, "removed": 0}
    assert [path for path, _ in nlm.requests if not path.endswith("/")] == [new, f"{new}.md5"]


@pytest.mark.parametrize(
    "faults",
    [
        [429, 503, 500],
        ["hang up"],
        ["corrupt"],
        ["end early"],
        ["error page"],
        ["drop", "corrupt"],
        ["drop", "ignore range"],
        ["label as encoded"],
    ],
    ids=str,
)
def test_outlasts_a_misbehaving_server(nlm, tmp_path, faults):
    nlm.faults[FIRST].extend(faults)
    nlm.faults[f"{FIRST}.md5"].extend([503, "error page"])
    nlm.faults["/pubmed/baseline/"].extend(["drop", 429])
    mirror_pubmed(nlm.settings(), tmp_path)
    assert mirrored(tmp_path) == nlm.files
    assert not list(tmp_path.glob("*/.*"))


def test_backs_off_and_waits_as_long_as_the_server_asks(nlm, tmp_path, waits):
    nlm.faults[FIRST].extend([503, 429, 503])
    mirror_pubmed(nlm.settings(backoff=1), tmp_path)
    assert waits == [1, 7, 4]


def test_a_later_run_resumes_a_broken_download(nlm, tmp_path):
    nlm.faults[FIRST].extend(["drop", "drop"])
    with pytest.raises(DownloadError, match=r"pubmed26n0001.*attempts: 2"):
        mirror_pubmed(nlm.settings(retries=1), tmp_path)
    assert FIRST not in mirrored(tmp_path)
    mirror_pubmed(nlm.settings(), tmp_path)
    size = len(nlm.files[FIRST])
    assert nlm.ranges(FIRST) == [None, f"bytes={size // 2}-", f"bytes={size // 2 + (size - size // 2) // 2}-"]
    assert mirrored(tmp_path) == nlm.files


def test_a_download_that_was_whole_but_unchecked_is_finished(nlm, tmp_path):
    nlm.faults[f"{FIRST}.md5"].append(404)
    with pytest.raises(DownloadError, match="404"):
        mirror_pubmed(nlm.settings(), tmp_path)
    assert FIRST not in mirrored(tmp_path)
    mirror_pubmed(nlm.settings(), tmp_path)
    assert mirrored(tmp_path) == nlm.files


def test_a_file_that_never_matches_is_given_up(nlm, tmp_path):
    nlm.files[FIRST] = content("other")
    with pytest.raises(DownloadError, match="does not match its checksum"):
        mirror_pubmed(nlm.settings(), tmp_path)
    assert len(nlm.ranges(FIRST)) == 4
    assert not list(tmp_path.glob("*/*0001*"))


def test_an_endless_answer_is_cut_off(nlm, tmp_path, monkeypatch):
    monkeypatch.setattr("normspark.fetch.client.MAX_FILE_BYTES", 1000)
    with pytest.raises(DownloadError, match="larger than the limit"):
        mirror_pubmed(nlm.settings(), tmp_path)


def test_replaces_its_own_damaged_and_reissued_files(nlm, tmp_path):
    mirror_pubmed(nlm.settings(), tmp_path)
    local(tmp_path, FIRST).write_bytes(b"damaged")
    nlm.publish(SERIES[1], content("reissued"))
    nlm.dates[SERIES[1]] = "2026-02-02 09:00"
    local(tmp_path, f"{SERIES[2]}.md5").unlink()
    assert mirror_pubmed(nlm.settings(), tmp_path) == {"downloaded": 2, "up_to_date": 1, "removed": 0}
    assert mirrored(tmp_path) == nlm.files


def test_keeps_a_copy_made_by_another_tool_and_never_replaces_it(nlm, tmp_path):
    theirs = local(tmp_path, FIRST)
    theirs.parent.mkdir()
    theirs.write_bytes(nlm.files[FIRST][:100])
    with pytest.raises(InputError, match=r"pubmed26n0001.*move it away"):
        mirror_pubmed(nlm.settings(), tmp_path)
    assert theirs.read_bytes() == nlm.files[FIRST][:100]
    theirs.write_bytes(nlm.files[FIRST])
    mirror_pubmed(nlm.settings(), tmp_path)
    assert nlm.ranges(FIRST) == []
    assert mirrored(tmp_path) == nlm.files


def test_a_new_baseline_replaces_the_old_year_once_it_is_whole(nlm, tmp_path):
    mirror_pubmed(nlm.settings(), tmp_path)
    theirs = tmp_path / "baseline/pubmed25n0001.xml.gz"
    theirs.write_bytes(b"not ours")
    nlm.publish(new := "/pubmed/baseline/pubmed27n0001.xml.gz", content(27))
    nlm.faults[new].append(404)
    with pytest.raises(DownloadError):
        mirror_pubmed(nlm.settings(), tmp_path)
    assert set(SERIES) <= mirrored(tmp_path).keys()
    assert mirror_pubmed(nlm.settings(), tmp_path) == {"downloaded": 1, "up_to_date": 0, "removed": 3}
    assert mirrored(tmp_path).keys() == {new, f"{new}.md5", "/pubmed/baseline/pubmed25n0001.xml.gz"}


def test_an_empty_index_removes_nothing_and_shows_no_password(nlm, tmp_path):
    mirror_pubmed(nlm.settings(), tmp_path)
    nlm.faults["/pubmed/baseline/"].append("error page")
    with pytest.raises(DownloadError, match="lists no PubMed files") as error:
        mirror_pubmed(nlm.settings(pubmed_url=nlm.url.replace("//", "//me:secret@") + "/pubmed"), tmp_path)
    assert "secret" not in str(error.value)
    assert mirrored(tmp_path) == nlm.files


def test_of_two_fetches_into_one_folder_the_second_is_refused(nlm, tmp_path):
    with open_ledger(tmp_path), pytest.raises(NormsparkError, match="another fetch"):
        mirror_pubmed(nlm.settings(), tmp_path)


def test_the_command_takes_the_newest_baseline_files(nlm, tmp_path, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["fetch", "pubmed", str(tmp_path), "--newest", "1", "--pubmed-url", f"{nlm.url}/pubmed/"])
    assert mirrored(tmp_path).keys() == {SERIES[1], f"{SERIES[1]}.md5"}
    assert "1 downloaded" in capsys.readouterr().err


def test_the_command_names_a_bad_option(nlm, tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["fetch", "pubmed", str(tmp_path), "--connections", "99", "--pubmed-url", nlm.url])
    assert "--connections" in capsys.readouterr().err
