import pytest

from normspark.errors import InputError

RENUMBERED = ["cancer\tD:6", "anemia\tD:5", "granuloma\tD:3", "lung cancer\tD:12", "breast cancer\tD:2"]
CORPUS = ["7|t|Pallor and zinc", "7|a|None.", "7\t0\t6\tPallor\tSign\tD:6", "7\t11\t15\tzinc\tChemical\tC:1"]


def test_examples_of_another_version_are_refused_unless_overridden(train, write):
    examples = [write("old.tsv", *RENUMBERED)]
    with pytest.raises(InputError, match=r"old.tsv: labelled against another version.*'cancer' is D:2 here"):
        train(examples=examples)
    annotator = train(examples=examples, ignore_version=True, train_on="examples")
    assert annotator.link(["anemia"])["concept_id"].to_pylist() == ["D:5"]


def test_examples_of_another_ontology_are_refused(train, write):
    with pytest.raises(InputError, match="its ids, such as GO:1, are not concepts of"):
        train(examples=[write("other.tsv", "cancer\tGO:1")])


def test_the_ids_tell_which_type_of_a_corpus_is_the_models(train, write):
    (model,) = train(examples=[write("corpus.pubtator", *CORPUS)]).models.values()
    assert [model.accepts(kind) for kind in ("sign", "disease", "chemical")] == [True, True, False]


def test_held_out_documents_teach_nothing(train, write):
    corpus = [write("corpus.pubtator", *CORPUS)]
    assert train(examples=corpus).link(["pallor"])["label"].to_pylist() == ["anemia"]
    assert train(examples=corpus, holdout=corpus).link(["pallor"])["label"].to_pylist() == [None]


@pytest.mark.realdata
def test_bb3_is_refused_with_the_2019_ontology(train, data):
    with pytest.raises(InputError, match="another version"):
        train(
            ontology=data / "biotopes/bb4/OntoBiotope_BioNLP-OST-2019.obo",
            examples=[data / "biotopes/bb3/BioNLP-ST-2016_BB-cat_train"],
        )
