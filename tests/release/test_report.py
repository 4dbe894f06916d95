import os
import subprocess

import lxml.html
import pytest

from tests.handmade import PAPERS, rows_of, write_annotated


@pytest.fixture
def browse(program, tmp_path):
    """The page as Chromium has it once loaded."""

    def load(page):
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        flags += " --disable-component-update --disable-sync --dump-dom" + " --no-sandbox" * (
            os.geteuid() == 0
        )
        command = [
            program("chromium"),
            *flags.split(),
            f"--user-data-dir={tmp_path / 'profile'}",
            page.as_uri(),
        ]
        return lxml.html.fromstring(
            subprocess.run(command, capture_output=True, check=True, timeout=120).stdout
        )

    return load


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def test_the_page_in_chromium(cli, store, browse, tmp_path):
    cli("report", "--store", store, "--out", tmp_path / "report.html")
    page = browse(tmp_path / "report.html")
    assert page.findtext(".//title") == "normspark r1"
    assert not page.xpath("//script | //link | //*[@src] | //article//b")

    section = page.get_element_by_id
    assert "7 documents 1 retracted 6 with a linked mention 20 mentions 19 linked" in words(section("totals"))
    assert "Deleted by an update 1 Rejected: too long 2" in words(section("records"))
    assert "2001: 5 mentions" in section("years").xpath(".//@title")
    assert "scores from 0.40: 1 mentions" in section("types").xpath(".//@title")
    assert "Trp53 Mus musculus 2" in words(section("types"))
    assert "Escherichia coli milk habitat 2 1.00" in words(section("pairs"))

    shown = {
        "".join(article.xpath("h3//text() | p[@class='text']//text()")) for article in page.iter("article")
    }
    assert shown == {document["text"] for document in rows_of(PAPERS)[0][:6]}
    assert set(page.xpath("//a[mark='Trp53']/@href")) == {"https://www.ncbi.nlm.nih.gov/gene/22059"}


@pytest.mark.parametrize("papers", [PAPERS, {7: PAPERS[7]}, {}])
def test_the_folder_of_annotate_gets_a_page_however_little_it_holds(cli, tmp_path, papers):
    folder = write_annotated(tmp_path / "annotated", *rows_of(papers))
    cli("report", "--store", folder, "--out", tmp_path / "report.html")
    page = lxml.html.parse(tmp_path / "report.html").getroot()
    assert words(page.get_element_by_id("totals")).startswith(f"{len(papers)} documents")


def test_the_change_since_the_last_release_is_shown(cli, publish, tmp_path):
    publish(tmp_path, "r1", *rows_of(PAPERS))
    publish(tmp_path, "r2", *rows_of({1: PAPERS[1]}))
    cli("report", "--store", tmp_path, "--out", tmp_path / "report.html")
    changes = words(lxml.html.parse(tmp_path / "report.html").getroot().get_element_by_id("changes"))
    assert changes.startswith("Since release r1 New documents 1 Rows of documents -6 Rows of mentions -15")


def test_only_an_earlier_report_is_replaced(cli, store, tmp_path):
    for _ in range(2):
        cli("report", "--store", store, "--out", tmp_path / "report.html")
    (tmp_path / "mine.html").write_text("<p>mine")
    cli("report", "--store", store, "--out", tmp_path / "mine.html", code=2)
    assert (tmp_path / "mine.html").read_text() == "<p>mine"
