"""PubTator, standoff and BioC: read as corpora write them, and written so that the `bioc` package agrees."""

import io
import json
from dataclasses import replace

import pytest
from bioc import biocxml, brat, pubtator
from hypothesis import given
from hypothesis import strategies as st

from normspark.errors import InputError
from normspark.formats.annotated import Annotation, Document
from normspark.formats.bioc import write_bioc
from normspark.formats.documents import read_documents
from normspark.formats.pubtator import write_pubtator
from normspark.formats.standoff import write_standoff

TITLE, ABSTRACT = "β-Catenin in mice.", "Cow and goat milk."
GENE = Annotation(((0, 9),), "gene", ("1499", "12387"))
MOUSE = Annotation(((13, 17),), "taxon", ())
COW_MILK = Annotation(((19, 22), (32, 36)), "habitat", ("OBT:1",))
PUBTATOR = (
    f"7|t|{TITLE}\n7|a|{ABSTRACT}\n7\t0\t9\tβ-Catenin\tGene\t1499, 12387(Tax:10090)\n"
    "7\t13\t17\tmice\tSpecies\t-\n7\tAssociation\t1499\t10090\tNo\n"
)


def read(path):
    return list(read_documents([path]))


@pytest.mark.parametrize("content", [PUBTATOR, "\ufeff\r\n" + PUBTATOR.replace("\n", "\r\n")])
def test_reads_pubtator(save, content):
    assert read(save("corpus.txt", content)) == [Document("7", f"{TITLE} {ABSTRACT}", 18, (GENE, MOUSE))]


def test_offsets_that_count_bytes_move_to_their_words(save):
    (document,) = read(save("corpus", PUBTATOR.replace("0\t9", "0\t10").replace("13\t17", "14\t18")))
    assert document.annotations == (GENE, MOUSE)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("7\t30\t99\tgone\tGene", "does not fit"),
        ("7\t0\t4\tgone\tGene", "'gone' is marked at 0-4"),
        ("7\t0.5\t4\tx\tGene", "line 6: .* not offsets"),
        ("8\t0\t9\tβ-Catenin\tGene", "line 6: not a PubTator line"),
    ],
)
def test_names_a_wrong_pubtator_row(save, row, message):
    with pytest.raises(InputError, match=message):
        read(save("corpus", PUBTATOR + row))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "sidecars",
    [
        {
            "7.a1": f"T1\tTitle 0 18\t{TITLE}\nT2\tHabitat 19 22;32 36\tCow milk\n",
            "7.a2": "N1\tOntoBiotope Annotation:T2 Referent:OBT:1\n",
        },
        {
            "7.ann": "T1\tTitle 0 18\nT2\tHabitat 19 22;32 36\tCow milk\n"
            "N1\tReference T2 OBT:1\tmilk\n#1\tNote T2\tx"
        },
    ],
    ids=["BioNLP", "brat"],
)
def test_reads_standoff_even_after_windows_changed_its_line_ends(save, sidecars, line_end):
    sidecars = {name: content.replace("\n", line_end) for name, content in sidecars.items()}
    path = save("7.txt", TITLE + line_end + ABSTRACT, sidecars)
    assert read(path.parent) == [Document("7", f"{TITLE}\n{ABSTRACT}", 18, (COW_MILK,))]


def test_a_concept_for_a_missing_span_is_an_error(save):
    with pytest.raises(InputError, match=r"7\.a2: a concept is given for T2"):
        read(save("7.txt", TITLE, {"7.a2": "N1\tOntoBiotope Annotation:T2 Referent:OBT:1\n"}))


@pytest.mark.parametrize("offset", [19, 0], ids=["document offsets", "each passage from zero"])
def test_reads_bioc_json(save, offset):
    milk = {
        "infons": {"type": "Habitat", "identifier": "OBT:1"},
        "locations": [{"offset": offset + 13, "length": 4}, {"offset": offset, "length": 3}],
    }
    passages = [
        {"infons": {"type": "title"}, "offset": 0, "text": TITLE},
        {"offset": offset, "sentences": [{"offset": offset, "text": ABSTRACT, "annotations": [milk]}]},
    ]
    path = save("bioc.json", json.dumps({"documents": [{"id": "7", "passages": passages}]}))
    assert read(path) == [Document("7", f"{TITLE} {ABSTRACT}", 18, (COW_MILK,))]


def test_ingest_gets_the_given_spans(save, records):
    assert records(save("corpus", PUBTATOR))[0]["spans"][1] == {
        "type": "taxon",
        "fragments": [{"start_offset": 13, "end_offset": 17}],
    }


@st.composite
def documents(draw):
    """Marked words between any text at all, with the characters that each format finds hardest."""
    hard = st.sampled_from([*"\t\n\r\0\x0c\x85\u2028\ufeff\uffff <&", "\r\n", "|t|", "]]>"])
    filler = st.lists(hard | st.text(max_size=3), max_size=4).map("".join)
    text, words = "", []
    for word in draw(st.lists(st.text("aβ𝛽大", min_size=1, max_size=4), min_size=3, max_size=5)):
        text += draw(filler)
        words.append((len(text), len(text) + len(word)))
        text += word + " "
    annotations = (
        Annotation((words[0],), "gene", ("NCBIGene:1", "NCBIGene:2")),
        Annotation((words[1], words[2]), "habitat", ()),
    )
    doc_id = draw(st.sampled_from(["7", "../up", ".a|b c", "é" * 200]))
    return Document(doc_id, text, draw(st.sampled_from([0, words[0][1], words[1][1]])), annotations)


def assert_same_words(text, document):
    for start, end in (fragment for annotation in document.annotations for fragment in annotation.fragments):
        assert text[start:end] == document.text[start:end]


@given(documents())
def test_pubtator_round_trip(save, document):
    write_pubtator([document], stream := io.StringIO())
    (theirs,) = pubtator.loads(stream.getvalue())
    assert [(span.start, span.end) for span in theirs.annotations] == [
        (a.start, a.end) for a in document.annotations
    ]
    assert_same_words(theirs.text, document)
    (ours,) = read(save("out", stream.getvalue()))
    assert ours.annotations == tuple(replace(a, fragments=((a.start, a.end),)) for a in document.annotations)
    assert_same_words(ours.text, document)


@given(documents())
def test_bioc_round_trip(save, document):
    write_bioc([document], stream := io.BytesIO())
    path = save("out.xml", stream.getvalue())
    with path.open("rb") as file:
        (theirs,) = biocxml.load(file).documents
    spans = [(passage, span) for passage in theirs.passages for span in passage.annotations]
    for (passage, span), annotation in zip(spans, document.annotations, strict=True):
        assert tuple((at.offset, at.end) for at in span.locations) == annotation.fragments
        assert (
            annotation.quote(" " * passage.offset + passage.text)
            == span.text
            == annotation.quote(document.text)
        )
    (ours,) = read(path)
    assert (ours.id, ours.annotations) == (document.id, document.annotations)
    assert_same_words(ours.text, document)


@given(documents())
def test_standoff_round_trip(tmp_path_factory, document):
    write_standoff([document], folder := tmp_path_factory.mktemp("standoff"))
    (spans,) = folder.glob("*.a1")
    theirs = brat.loads(spans.with_suffix(".txt").read_text("utf-8"), spans.read_text("utf-8"))
    assert [tuple(sorted((at.begin, at.end) for at in span.locations)) for span in theirs.entities] == [
        annotation.fragments for annotation in document.annotations
    ]
    assert_same_words(theirs.text, document)
    (ours,) = read(folder)
    assert ours.annotations == document.annotations
    assert_same_words(ours.text, document)


@pytest.mark.realdata
@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("biotopes/bb3/BioNLP-ST-2016_BB-cat+ner_train", 71),
        ("biotopes/bb4/BioNLP-OST-2019_BB-norm_train", 132),
        ("diseases/NCBItrainset_corpus.txt", 592),
        ("genes/gnormplus/GNormPlus_Train.PubTator", 432),
        ("genes/nlm_gene/NLMgene_Train.PubTator", 450),
        ("genes/biored/Train.PubTator", 400),
        ("taxonomy/s800/SPECIES_Train.PubTator", 639),
    ],
)
def test_reads_the_public_corpora(data, path, count):
    assert len(read(data / path)) == count
