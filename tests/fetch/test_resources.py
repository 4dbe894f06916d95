import gzip
import hashlib
import io
import zipfile

import pytest

from normspark.errors import InputError
from normspark.fetch.catalog import Collection, Source, read_catalog
from normspark.fetch.client import DownloadError
from normspark.fetch.resources import download_resources, select_collections

GENES = Source("genes/info.gz", "ncbi", "gene/info.gz")


def pinned(server, path, content, suffix=""):
    server.files[f"/github/owner/repo/abc/{path}{suffix}"] = content
    return Source(path, "github", f"owner/repo/abc/{path}{suffix}", hashlib.sha256(content).hexdigest())


def zipped(server, members):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return pinned(server, "corpus+ner", archive.getvalue(), ".zip")


def fetch(server, folder, *sources, **changes):
    return download_resources(
        server.settings(**changes), folder, [Collection("test", "Be kind.", list(sources))]
    )


def test_downloads_each_kind_of_source_once(server, tmp_path, capsys):
    server.files["/ncbi/gene/info.gz"] = gzip.compress(b"genes")
    server.publish("/ncbi/taxdump.tar.gz", gzip.compress(b"taxa"))
    for name in ("desc2025.gz", "desc2026.gz", "desc2026.xml", "supp2027.gz"):
        server.files[f"/mesh/{name}"] = gzip.compress(name.encode())
    (mesh,) = select_collections(["mesh"])[0].sources
    taxa = Source("taxdump.tar.gz", "ncbi", "taxdump.tar.gz", md5=True)
    sources = GENES, taxa, mesh, pinned(server, "a/b.obo", b"obo"), zipped(server, {"top/1.txt": "one"})
    for path in server.files:
        server.faults[path].extend(["end early", "corrupt"] if path.endswith(("z", "p", "o")) else [503])

    assert fetch(server, tmp_path, *sources) == {"downloaded": 5, "up_to_date": 0}
    assert "Be kind." in capsys.readouterr().err
    unpacked = [gzip.decompress((tmp_path / source.path).read_bytes()) for source in sources[:3]]
    assert unpacked == [b"genes", b"taxa", b"desc2026.gz"]
    assert (tmp_path / "a/b.obo").read_text() + (tmp_path / "corpus+ner/1.txt").read_text() == "oboone"

    server.requests.clear()
    assert fetch(server, tmp_path, *sources) == {"downloaded": 0, "up_to_date": 5}
    assert server.requests == []


def test_a_moving_file_is_replaced_only_on_request(server, tmp_path):
    for edition, update, expected in [(b"1", False, b"1"), (b"2", False, b"1"), (b"2", True, b"2")]:
        server.files["/ncbi/gene/info.gz"] = gzip.compress(edition)
        fetch(server, tmp_path, GENES, update=update)
        assert gzip.decompress((tmp_path / GENES.path).read_bytes()) == expected


def test_a_file_that_differs_from_its_pin_is_never_installed(server, tmp_path):
    source = pinned(server, "b.obo", b"obo")
    server.files[f"/github/{source.address}"] = b"changed"
    with pytest.raises(DownloadError, match="does not match its checksum"):
        fetch(server, tmp_path, source)
    assert not (tmp_path / "b.obo").exists()


def test_a_users_own_or_edited_file_is_kept(server, tmp_path):
    (tmp_path / "genes").mkdir()
    (tmp_path / GENES.path).write_bytes(mine := gzip.compress(b"mine"))
    source = pinned(server, "b.obo", b"obo")
    fetch(server, tmp_path, GENES, source, update=True)
    (tmp_path / "b.obo").write_text("edited")
    with pytest.raises(InputError, match=r"b\.obo"):
        fetch(server, tmp_path, source)
    assert ((tmp_path / GENES.path).read_bytes(), (tmp_path / "b.obo").read_text()) == (mine, "edited")


def test_zip_members_stay_inside_their_folder(server, tmp_path):
    members = {
        "../up.txt": "a",
        f"{tmp_path}/root.txt": "b",
        "x/..": "c",
        "__MACOSX/._1.txt": "d",
        "sub/": "",
    }
    fetch(server, tmp_path / "data", zipped(server, members))
    written = {str(file.relative_to(tmp_path)) for file in tmp_path.rglob("*.txt")}
    assert written == {"data/corpus+ner/up.txt", "data/corpus+ner/root.txt"}


def test_a_lost_zip_member_comes_back(server, tmp_path):
    source = zipped(server, {"1.txt": "one", "2.txt": "two"})
    fetch(server, tmp_path, source)
    (tmp_path / "corpus+ner/2.txt").unlink()
    fetch(server, tmp_path, source)
    assert (tmp_path / "corpus+ner/2.txt").read_text() == "two"


def test_a_zip_that_unpacks_past_the_limit_is_refused(server, tmp_path, monkeypatch):
    monkeypatch.setattr("normspark.fetch.resources.MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(DownloadError, match="unpacks to more than"):
        fetch(server, tmp_path, zipped(server, {"big.txt": "0" * 2000}))


def test_every_source_can_be_checked():
    sources = [source for collection in read_catalog() for source in collection.sources]
    assert len({source.path for source in sources}) == len(sources)
    assert all(len(source.sha256) == 64 or source.address.endswith(".gz") for source in sources)


def test_an_unknown_collection_lists_the_known_ones():
    with pytest.raises(InputError, match=r"'gene'.*genes"):
        select_collections(["gene"])


@pytest.mark.realdata
def test_the_catalog_rebuilds_the_data_folder(server, tmp_path, data):
    """The data folder keeps its corpora unpacked, so the pins of zip files are beyond this test."""
    sources = [source for collection in read_catalog() for source in collection.sources]
    assert all((data / source.path).exists() for source in sources)
    files = [source for source in sources if not source.is_zip]
    for source in files:
        address = "desc2026.gz" if source.yearly else source.address
        server.publish(f"/{source.host}/{address}", (data / source.path).read_bytes())
    assert fetch(server, tmp_path, *files)["downloaded"] == len(files)
