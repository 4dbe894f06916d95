import json

import pytest

from tests.handmade import PAPERS, rows_of, write_annotated


@pytest.fixture
def search(cli, store):
    def run(*arguments, columns=("pmid", "concept_id"), source=store):
        output, _ = cli("query", "--store", source, "--format", "json", "--concept", *arguments)
        return [tuple(row[name] for name in columns) for row in json.loads(output)]

    return run


def test_which_bacteria_are_reported_in_any_kind_of_cheese(search):
    assert search("Bacteria", "--with", "cheese", columns=("subject_label", "object_label", "sentence")) == [
        ("Escherichia coli", "cheese", "E. coli in milk and cheeses."),
        ("Listeria monocytogenes", "Brie", "Listeria monocytogenes in Brie."),
        (
            "Listeria monocytogenes",
            "Brie",
            "At 4 °C 🧀 L. monocytogenes grew in Brie, and more in ripe Brie.",
        ),
    ]


def test_which_papers_mention_mouse_trp53_retracted_ones_aside(search):
    assert search("Trp53", "--organism", "mouse") == [(4, "NCBIGene:22059")]
    assert search("Trp53", "--retracted", columns=("pmid", "retracted")) == [(5, True), (4, False)]


@pytest.mark.parametrize("name", ["H:cheese", "h:CHEESE", " Cheese ", "cheeses"])
def test_an_id_a_label_or_a_linked_text_finds_descendants_too(search, name):
    assert search(name) == [(3, "H:cheese"), (2, "H:cheese"), *[(1, "H:brie")] * 2]


def test_limit_and_score_narrow_a_search(search):
    assert search("food", "--limit", 2) == [(4, "H:milk"), (3, "H:milk")]
    assert search("food", "--min-score", 0.95) == []


def test_namesakes_must_be_told_apart(cli, store, search):
    _, message = cli("query", "--store", store, "--concept", "Tnf", code=2)
    assert "NCBIGene:21926" in message and "NCBIGene:24835" in message and "--organism" in message
    assert search("Tnf", "--organism", "Rattus norvegicus") == [(6, "NCBIGene:24835")]


def test_a_symbol_that_is_mostly_used_for_another_gene_is_not_taken_at_its_word(cli, publish, tmp_path):
    publish(
        tmp_path,
        "r1",
        *rows_of({1: ["[Trp53|NCBIGene:21926] [Trp53|NCBIGene:21926] [Trp53|NCBIGene:22059]"]}),
    )
    assert "names 2 concepts" in cli("query", "--store", tmp_path, "--concept", "Trp53", code=2)[1]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--concept", "chese"], "did you mean 'cheese'"),
        (["--concept", "x' OR true --"], "no concept has"),
        (["--concept", "milk", "--organism", "mouse"], "among genes"),
        (["--with", "milk"], "give --concept"),
        (["--concept", "milk", "SELECT 1"], "not both"),
    ],
)
def test_a_search_that_cannot_be_answered_says_why(cli, store, arguments, expected):
    assert expected in cli("query", "--store", store, *arguments, code=2)[1]


def test_the_folder_of_annotate_can_be_searched(cli, search, tmp_path):
    folder = write_annotated(tmp_path / "it's [a=1] *", *rows_of(PAPERS))
    assert search("milk", "--with", "E. coli", columns=["pmid"], source=folder) == [(3,), (2,)]
    assert "descendants are not included" in cli("query", "--store", folder, "--concept", "milk")[1]


def test_documents_outside_pubmed_are_found_by_their_ids(publish, search, tmp_path):
    rows = [[row | {"pmid": None} for row in table] for table in rows_of(PAPERS)]
    publish(tmp_path, "r1", *rows)
    assert search("E. coli", "--with", "milk", columns=["doc_id"], source=tmp_path) == [("2",), ("3",)]
