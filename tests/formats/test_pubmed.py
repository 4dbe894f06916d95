"""Every record here is model-written."""

import hashlib
import re
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark.errors import InputError
from normspark.formats.documents import is_document_file, read_documents
from normspark.formats.files import find_files
from normspark.formats.pubmed import MAX_MARKUP_DEPTH
from normspark.tables import MAX_DOCUMENT_LENGTH


def citation(pmid=1, title="A title.", abstract="", date="<Year>2020</Year>", more="", after="", version=1):
    return (
        f'<MedlineCitation><PMID Version="{version}">{pmid}</PMID><Article><Journal><JournalIssue>'
        f"<PubDate>{date}</PubDate></JournalIssue><Title>A journal</Title></Journal>"
        f"<ArticleTitle>{title}</ArticleTitle><Abstract>{abstract}</Abstract>{more}</Article>{after}"
        "</MedlineCitation>"
    )


def article(*args, data="", **fields):
    return f"<PubmedArticle>{citation(*args, **fields)}<PubmedData>{data}</PubmedData></PubmedArticle>\n"


def section(text, label=None):
    return f"<AbstractText{'' if label is None else f' Label={label!r}'}>{text}</AbstractText>"


def article_set(*items, root="PubmedArticleSet", doctype=""):
    return f'<?xml version="1.0"?>\n{doctype}\n<{root}>\n{"".join(items)}</{root}>\n'


@pytest.fixture(scope="module")
def read(save, records):
    return lambda *items, **options: records(save("set.xml.gz", article_set(*items, **options)))


def test_reads_every_field_and_none_of_a_cited_paper(read):
    (row,) = read(
        article(
            7,
            abstract=section("Text.") + "<CopyrightInformation>(c)</CopyrightInformation>",
            more="<Language>eng</Language><Language>fre</Language><PublicationTypeList>"
            "<PublicationType>Review</PublicationType><PublicationType>Letter</PublicationType>"
            "</PublicationTypeList>",
            after='<CommentsCorrectionsList><CommentsCorrections RefType="RetractionOf"><PMID>8</PMID>'
            "</CommentsCorrections></CommentsCorrectionsList><MeshHeadingList>"
            '<MeshHeading><DescriptorName UI="D1" MajorTopicYN="N">a</DescriptorName></MeshHeading>'
            '<MeshHeading><DescriptorName UI="D2" MajorTopicYN="Y">b</DescriptorName></MeshHeading>'
            '<MeshHeading><DescriptorName MajorTopicYN="N" UI="D3">c</DescriptorName>'
            '<QualifierName UI="Q1" MajorTopicYN="Y">d</QualifierName></MeshHeading></MeshHeadingList>',
            data='<ArticleIdList><ArticleId IdType="doi">10.1/x</ArticleId></ArticleIdList><ReferenceList>'
            '<Reference><ArticleIdList><ArticleId IdType="pmc">PMC9</ArticleId></ArticleIdList></Reference>'
            "</ReferenceList>",
            version=2,
        )
    )
    assert row == {
        **{"doc_id": "7", "pmid": 7, "version": 2, "text": "A title. Text.", "title_length": 8, "year": 2020},
        **{"mesh": ["D1", "D2", "D3"], "major_mesh": ["D2", "D3"], "retracted": False},
        **{"doi": "10.1/x", "pmcid": None, "journal": "A journal", "language": "eng"},
        **{"publication_types": ["Review", "Letter"], "source_file": "set.xml.gz"},
        **{"spans": None, "position": 0, "deleted": False, "rejected": None},
    }


TABLE = (
    "<mml:math>\n <mml:mtable>\n <mml:mtr><mml:mtd><mml:mn>1</mml:mn></mml:mtd><mml:mtd><mml:mn>2</mml:mn>"
    "</mml:mtd></mml:mtr><mml:mtr><mml:mtd><mml:msub>\n <mml:mi>x</mml:mi>\n <mml:mn>3</mml:mn></mml:msub>"
    "<mml:mspace/><mml:mi>y</mml:mi></mml:mtd></mml:mtr></mml:mtable></mml:math>"
)


@pytest.mark.parametrize(
    ("title", "abstract", "text"),
    [
        ("<i>recA</i> <b>and</b> Ca<sup>2<i>+</i></sup>.", "", "recA and Ca2+."),
        ("T.", section("One.", "") + section("Two.", "UNLABELLED") + section(""), "T. One. Two."),
        ("T.", section("<b>All bold.</b>", "AIM") + section("", "NOTE:"), "T. AIM: All bold. NOTE:"),
        ("T.", section(f"See <DispFormula>{TABLE}</DispFormula>."), "T. See 1 2 x3 y."),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "", "1 2"),
        ("", section("\n  Alone,\n\tindented. "), "Alone, indented."),
        ("p &lt; &#x3b1;&#160;𝛽<![CDATA[ <x>]]><!-- note -->", "", "p < α\xa0𝛽 <x>"),
        ("", "", ""),
    ],
)
def test_keeps_all_the_text(read, title, abstract, text):
    assert read(article(title=title, abstract=abstract))[0]["text"] == text


@pytest.mark.parametrize(
    ("date", "year"),
    [
        ("<MedlineDate>Winter 2016</MedlineDate>", 2016),
        ("<MedlineDate>1998 Dec-1999 Jan</MedlineDate>", 1998),
        ("<MedlineDate>21-22 Dec 1975</MedlineDate>", 1975),
        ("<Year>2001</Year><Month>12</Month><Day>20</Day>", 2001),
        ("<MedlineDate>Spring</MedlineDate>", None),
    ],
)
def test_takes_the_first_year(read, date, year):
    assert read(article(date=date))[0]["year"] == year


def test_either_sign_marks_a_retraction(read):
    by_type = (
        "<PublicationTypeList><PublicationType>Retracted Publication</PublicationType></PublicationTypeList>"
    )
    by_link = (
        '<CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"/></CommentsCorrectionsList>'
    )
    assert [row["retracted"] for row in read(article(more=by_type), article(after=by_link))] == [True, True]


@pytest.mark.parametrize(
    ("chapter", "title"), [("<ArticleTitle>Chapter</ArticleTitle>", "Chapter"), ("", "Book")]
)
def test_reads_books_and_chapters(read, chapter, title):
    (row,) = read(
        "<PubmedBookArticle><BookDocument><PMID>5</PMID><Book><BookTitle><i>Book</i></BookTitle><PubDate>"
        f"<Year>1993</Year></PubDate></Book>{chapter}<Abstract>{section('Text.')}</Abstract></BookDocument>"
        "</PubmedBookArticle>"
    )
    assert (row["pmid"], row["text"], row["journal"], row["year"]) == (5, f"{title} Text.", "Book", 1993)


def test_reads_the_2016_layout(read):
    (row,) = read(
        citation(after='<OtherID Source="NLM">PMC12 [Available later]</OtherID>'), root="MedlineCitationSet"
    )
    assert (row["text"], row["pmcid"]) == ("A title.", "PMC12")


def test_reads_a_file_of_deletes_alone(read):
    rows = read('<DeleteCitation><PMID Version="2">5</PMID><PMID>6</PMID></DeleteCitation>')
    assert [(row["pmid"], row["version"], row["deleted"]) for row in rows] == [(5, 2, True), (6, 1, True)]


@pytest.mark.parametrize("content", [article_set(), "<PubmedArticleSet/>", "<PubmedArticleSet />\n"])
def test_an_empty_article_set_has_no_records(save, records, content):
    assert records(save("empty.xml", content)) == []


@pytest.mark.parametrize(
    ("content", "pmids"),
    [
        (article_set(article(1)) + article_set(article(2)), [1, 2]),
        (article_set(article(1), root="RAW_DATA"), [1]),
        (article(1), [1]),
        (article(1) + article(2), [1, 2]),
        ("\ufeff" + article_set(article(1)).replace("\n", "\r\n"), [1]),
    ],
    ids=["joined", "another root", "one bare record", "bare records", "Windows"],
)
def test_reads_exports_under_any_name(save, records, content, pmids):
    assert [row["pmid"] for row in records(save("export.txt", content))] == pmids


@pytest.mark.parametrize(
    ("odd", "reason"),
    [
        (article(2, abstract=section("x" * MAX_DOCUMENT_LENGTH)), "too_long"),
        (article(2, title="<i>" * 100_000 + "</i>" * 100_000), "markup_too_deep"),
        (article(2, title="&#xD800;"), "invalid_character"),
        (article(""), "invalid_pmid"),
        (article("9" * 30), "invalid_pmid"),
        (article(2, version="x"), "invalid_pmid"),
        ("<ERROR>Empty result</ERROR>", "not_a_citation"),
    ],
    ids=lambda value: value[:20],
)
def test_an_odd_record_is_rejected_and_its_neighbours_are_kept(read, odd, reason):
    rows = read(article(1), odd, article(3))
    assert [(row["rejected"], row["text"]) for row in rows] == [
        (None, "A title."),
        (reason, ""),
        (None, "A title."),
    ]


def test_markup_at_the_depth_limit_is_read(read):
    assert read(article(title="<i>" * MAX_MARKUP_DEPTH + "x" + "</i>" * MAX_MARKUP_DEPTH))[0]["text"] == "x"


def test_refuses_a_record_past_the_size_limit(read, monkeypatch):
    monkeypatch.setattr("normspark.formats.xml.MAX_RECORD_BYTES", 1 << 20)
    for filler in ("x" * (5 << 20), "<i>x</i>" * (1 << 20)):
        with pytest.raises(InputError, match="over the limit"):
            read(article(1), article(2, title=filler))


def test_never_reads_a_dtd_or_an_entity(read, tmp_path):
    (dtd := tmp_path / "local.dtd").write_text('<!ENTITY secret "expanded">')
    (row,) = read(article(title="&secret;"), doctype=f'<!DOCTYPE PubmedArticleSet SYSTEM "{dtd.as_uri()}">')
    assert row["text"] == "&secret;"
    for entities in (f'<!ENTITY a SYSTEM "{dtd.as_uri()}">', '<!ENTITY b "ha"><!ENTITY a "&b;&b;">'):
        with pytest.raises(InputError, match="declares XML entities"):
            read(article(title="&a;"), doctype=f"<!DOCTYPE PubmedArticleSet [{entities}]>")


def test_names_malformed_xml_and_the_wrong_encoding(read, save, records):
    with pytest.raises(InputError, match=r"set\.xml\.gz, byte .*open.*malformed XML"):
        read(article(1, title="<i>open"), article(2))
    with pytest.raises(InputError, match="not UTF-8"):
        records(save("latin.xml", article_set(article(title="café")).encode("latin-1")))


@given(st.data(), st.sampled_from(["cut.xml", "cut.xml.gz"]))
def test_a_file_cut_anywhere_is_refused_by_name(save, records, data, name):
    path = save(name, article_set(article(1), article(2)).strip())
    whole = path.read_bytes()
    path.write_bytes(whole[: data.draw(st.integers(0, len(whole) - 1))])
    with pytest.raises(InputError, match=name):
        records(path)


@given(st.data())
def test_a_damaged_byte_in_a_gzip_file_is_refused_by_name(save, records, data):
    path = save("bad.xml.gz", article_set(article(1), article(2)))
    content = bytearray(path.read_bytes())
    content[data.draw(st.integers(10, len(content) - 10))] ^= 0xFF
    path.write_bytes(content)
    with pytest.raises(InputError, match=r"bad\.xml\.gz"):
        records(path)


def test_verifies_the_md5_file(save, records):
    content = article_set(article())
    digest = hashlib.md5(content.encode()).hexdigest()
    for checksum in (f"MD5(a.xml)= {digest}\n", f"{digest.upper()}  a.xml\n"):
        assert len(records(save("a.xml", content, {"a.xml.md5": checksum}))) == 1
    with pytest.raises(InputError, match=r"a\.xml: does not match"):
        records(save("a.xml", content + " ", {"a.xml.md5": digest}))
    with pytest.raises(InputError, match="holds no MD5"):
        records(save("a.xml", content, {"a.xml.md5": "<html>"}))


XML_TEXT = st.text(
    st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufffe\uffff") | st.just("\n")
)


@given(st.lists(st.tuples(XML_TEXT, XML_TEXT), max_size=8), st.integers(100, 900))
def test_any_text_survives_wherever_the_pieces_are_cut(read, texts, piece_bytes):
    decoy = "<!-- </PubmedArticle> -->"
    items = [
        article(n, escape(title) + decoy, section(escape(body))) for n, (title, body) in enumerate(texts)
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("normspark.formats.xml._PIECE_BYTES", piece_bytes)
        rows = read(*items)

    def tidy(text):
        return re.sub("[ \n]+", " ", text).strip(" ")

    assert [row["text"] for row in rows] == [tidy(f"{title} {body}") for title, body in texts]
    assert [row["text"][: row["title_length"]] for row in rows] == [tidy(title) for title, _ in texts]


def test_as_documents_the_highest_surviving_version_stands(save):
    content = article_set(
        *(article(1, f"v{version}", version=version) for version in (2, 3, 1)),
        '<DeleteCitation><PMID Version="3">1</PMID></DeleteCitation>',
    )
    assert [document.text for document in read_documents([save("a.xml", content)])] == ["v2"]


@pytest.mark.realdata
def test_real_files_agree_with_an_independent_parser(data, records):
    from lxml import etree

    from normspark.formats.files import open_binary

    for path in find_files([data / "pubmed"], is_document_file):
        rows = [row for row in records(path) if not row["deleted"]]
        with open_binary(Path(path)) as stream:
            citations = etree.parse(stream).xpath("//MedlineCitation | //BookDocument")
        assert [row["doc_id"] for row in rows] == [citation.findtext("PMID") for citation in citations]
        for row, element in zip(rows, citations, strict=True):
            text = "".join(row["text"].split())
            for part in element.xpath(".//ArticleTitle | .//Abstract/AbstractText"):
                assert "".join("".join(part.itertext()).split()) in text
            assert row["mesh"] == element.xpath("MeshHeadingList/*/DescriptorName/@UI")
