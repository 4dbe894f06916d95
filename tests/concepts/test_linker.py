import pytest

from normspark.evaluation.prediction import predict
from normspark.formats.annotated import Annotation, Document


def labels_of(annotator, text, mention):
    start = text.rindex(mention)
    document = Document("1", text, 0, (Annotation(((start, start + len(mention)),), "disease"),))
    return predict(annotator, [document], given_spans=True)["label"].to_pylist()


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Breast Cancers", "breast cancer"),
        ("cancer of the lung", "lung cancer"),
        ("lung tumour", "lung cancer"),  # other concepts' synonyms show that "tumor" stands for "cancer"
        ("severe anaemia", "anemia"),
        ("granulomatous", "granuloma"),
        ("type II diabetes", "diabetes type 2"),
        ("myotonic dystrophy", "Dystrophy, Myotonic"),
        ("xyzzy", None),
        ("of the", None),
    ],
)
def test_links_from_labels_alone(names_only, name, label):
    assert names_only.link([name])["label"].to_pylist() == [label]


def test_a_known_name_scores_above_a_guess(names_only):
    known, guessed = names_only.link(["anemia", "anemia clinic staff"]).to_pylist()
    assert (known["method"], guessed["method"]) == ("name", "similar")
    assert known["score"] > guessed["score"]


def test_abbreviations_mean_what_their_document_says(names_only):
    assert labels_of(names_only, "We saw lung cancer (LC). Early LC is rare.", "Early LC") == ["lung cancer"]
    assert labels_of(names_only, "Early LC is rare.", "Early LC") == [None]


def test_a_mention_may_have_two_concepts(names_only):
    mention = "breast and ovarian cancer"
    assert sorted(labels_of(names_only, mention, mention)) == ["breast cancer", "ovarian cancer"]


def test_an_example_yields_to_a_plainer_concept_unless_the_document_bears_it_out(train, write):
    annotator = train(examples=[write("examples.tsv", "cancers\tD:5")], train_on="examples")
    assert labels_of(annotator, "The lung held two cancers.", "cancers") == ["lung cancer"]
    assert labels_of(annotator, "The skin held two cancers.", "cancers")[0] == "cancer"


def test_it_yields_as_far_as_a_concept_that_the_document_bears_out(train, write):
    terms = ["resistant", "antibiotic resistant", "penicillin resistant", "oxacillin resistant"]
    lines = [
        f"[Term]\nid: R:{n}\nname: {name}" + (f"\nis_a: R:{n - 1}" if n else "")
        for n, name in enumerate(terms)
    ]
    examples = [write("examples.tsv", "resistance\tR:3")]
    annotator = train(ontology=write("r.obo", *lines), examples=examples, train_on="examples")
    assert labels_of(annotator, "Antibiotics met resistance.", "resistance")[0] == "antibiotic resistant"


def test_a_table_teaches_new_names(train, write):
    annotator = train(examples=[write("examples.tsv", "Steinert disorder\tD:7")])
    (row,) = annotator.annotate("Two had Steinert disorder.").to_pylist()
    assert (row["text"], row["concept_id"], row["method"]) == ("Steinert disorder", "D:7", "example")


def test_case_and_punctuation_decide_between_concepts_with_one_name(with_concepts):
    annotator = with_concepts(["cobalt", "Co"], ["carbon monoxide", "CO"], ["nitroxyl", "NO-"], ["gas", "NO"])
    labels = annotator.link(["Co", "CO", "NO-", "NO"])["label"].to_pylist()
    assert labels == ["cobalt", "carbon monoxide", "nitroxyl", "gas"]


def test_the_document_decides_between_concepts_with_one_acronym(with_concepts):
    annotator = with_concepts(["Becker dystrophy", "BMD"], ["Best maculopathy", "BMD"])
    assert labels_of(annotator, "Becker described a dystrophy. BMD is rare.", "BMD") == ["Becker dystrophy"]
    assert labels_of(annotator, "Best described a maculopathy. BMD is rare.", "BMD") == ["Best maculopathy"]


def test_latin_plurals_and_words_written_apart(with_concepts):
    annotator = with_concepts(["nucleus"], ["nuclease"], ["clubfoot"], ["foot ulcer"])
    assert annotator.link(["nuclei", "club foot"])["label"].to_pylist() == ["nucleus", "clubfoot"]


def test_a_name_made_of_very_frequent_words_is_found(with_concepts):
    annotator = with_concepts(["immune response"], *[["immune"], ["response"]] * 300)
    assert annotator.link(["immune responses"])["label"].to_pylist() == ["immune response"]
