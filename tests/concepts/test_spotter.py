import pytest


def found(annotator, *texts):
    return [(row["text"], row["label"]) for row in annotator.annotate(texts).to_pylist()]


def test_variants_of_names(names_only):
    assert found(names_only, "Myotonic dystrophy, anaemia and Lung-cancers.") == [
        ("Myotonic dystrophy", "Dystrophy, Myotonic"),
        ("anaemia", "anemia"),
        ("Lung-cancers", "lung cancer"),
    ]


def test_common_words_do_not_flood(names_only):
    assert found(names_only, "The disease rate was seen to fall, as was WAS.") == []


def test_a_name_is_judged_without_its_hyphens(with_concepts):
    annotator = with_concepts(["sulfanediyl", "-S-"], ["methionyl", "Met-"])
    assert found(annotator, "Crohn's patients met the criteria.") == []


def test_a_short_form_follows_its_long_form(names_only):
    defined = "Wiskott-Aldrich syndrome (WAS) is rare. WAS was studied."
    assert [text for text, _ in found(names_only, defined)] == ["Wiskott-Aldrich syndrome", "WAS", "WAS"]


def test_coordination_gives_a_discontinuous_mention(names_only):
    first, second = names_only.annotate("In breast and ovarian cancer.").to_pylist()
    assert (first["label"], second["label"]) == ("breast cancer", "ovarian cancer")
    assert [tuple(piece.values()) for piece in first["fragments"]] == [(3, 9), (22, 28)]


def test_a_modifier_nests_but_a_head_does_not(train, write):
    annotator = train(examples=[write("examples.tsv", "cancer anemia\tD:6")])
    assert [text for text, _ in found(annotator, "Some cancer anemia.")] == ["cancer", "cancer anemia"]


def test_block_and_allow_lists(train, write):
    annotator = train(
        block=write("block.txt", "anemia", "tumor necrosis factor"), allow=write("allow.txt", "fall")
    )
    text = "Anemia after falls raised tumor necrosis factor in the tumor."
    assert found(annotator, text) == [("falls", "fall"), ("tumor", "cancer")]


@pytest.mark.parametrize("others", [0, 5])
def test_nothing_is_found_off_the_topic(train, write, others):
    annotator = train(topic=write("topic.txt", "patient*", "*ward"), off_topic="nothing")
    texts = ["Cancer is a crab. " * 10] * others + [
        "Patients with anemia.",
        "Outpatients with cancer. " * 11,
        "A ward: tumor.",
    ]
    assert [text for text, _ in found(annotator, *texts)] == ["anemia", "tumor"]


def test_names_are_found_in_a_text_too_short_to_show_its_topic(train, write):
    annotator = train(topic=write("topic.txt", "patient"), off_topic="nothing")
    assert found(annotator, "Mild anemia") == [("anemia", "anemia")]
