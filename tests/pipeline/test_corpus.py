import pytest

from normspark import storage
from normspark.cli import main
from normspark.embeddings.vectors import WordVectors
from normspark.sample import SAMPLE

ROWS = [
    ("1", "Bacteria grow in the cheese. They thrive.", 1999, ["D001419"], ["D001419"]),
    ("2", "Bacteria of mice.", 2010, ["D001419", "D051379"], ["D051379"]),
    ("3", "Mice sleep.", 2020, ["D051379"], []),
    ("4", "Not indexed.", 2021, [], []),
]


@pytest.fixture(scope="module")
def ingested(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ingested")
    records = "".join(
        f"<PubmedArticle><MedlineCitation><PMID Version='1'>{pmid}</PMID><Article><Journal>"
        f"<JournalIssue><PubDate><Year>{year}</Year></PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{text}</ArticleTitle></Article><MeshHeadingList>"
        + "".join(
            f"<MeshHeading><DescriptorName UI='{ui}' MajorTopicYN='{'NY'[ui in major]}'/></MeshHeading>"
            for ui in mesh
        )
        + "</MeshHeadingList></MedlineCitation></PubmedArticle>"
        for pmid, text, year, mesh, major in ROWS
    )
    (folder / "in.xml").write_text(f"<PubmedArticleSet>{records}</PubmedArticleSet>")
    (folder / "extra.jsonl").write_text('{"id": "a", "text": "An extra text."}\n')
    (folder / "held.jsonl").write_text('{"id": "1", "text": "Held out."}\n')
    run("ingest", folder / "in.xml", "--out", folder)
    return folder


def run(*arguments, code=0):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, arguments)))
    assert ended.value.code == code


def lines(ingested, out, *options):
    run("corpus", ingested, "--mesh", SAMPLE / "mesh.xml", "--out", out, *options)
    return sorted(line for shard in out.glob("shards/part-*") for line in shard.read_text().splitlines())


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--term bacteria --exclude Mice", ["bacteria grow cheese", "they thrive"]),
        ("--term Mice --major-only", ["bacteria mice"]),
        ("--from-year 2020 --to-year 2020 --keep-stop-words --normalisation lemma", ["mouse sleep ."]),
    ],
)
def test_selection(ingested, tmp_path, options, expected):
    assert lines(ingested, tmp_path / "corpus", *options.split()) == expected


def test_extra_and_held_out_documents_reach_the_vectors_with_their_preprocessing(ingested, tmp_path):
    options = "--term", "Bacteria", "--extra", ingested / "extra.jsonl", "--holdout", ingested / "held.jsonl"
    assert lines(ingested, tmp_path / "corpus", *options, "--mask-numerals") == [
        "bacteria mice",
        "extra text",
    ]
    run("embed", tmp_path / "corpus", "--out", tmp_path / "vectors", "--vector-size", 4)
    vectors = storage.load(tmp_path / "vectors", WordVectors)
    assert (vectors.vectors.shape, vectors.preprocessor.mask_numerals) == ((4, 4), True)


@pytest.mark.parametrize(
    ("options", "message"), [("--term Bactria", "'Bacteria'"), ("--to-year 1900", "no text")]
)
def test_an_unknown_term_or_an_empty_selection_writes_nothing(ingested, tmp_path, capsys, options, message):
    run(
        "corpus",
        ingested,
        "--mesh",
        SAMPLE / "mesh.xml",
        "--out",
        tmp_path / "corpus",
        *options.split(),
        code=2,
    )
    assert message in capsys.readouterr().err
    assert not (tmp_path / "corpus").exists()
