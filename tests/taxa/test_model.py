import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark.evaluation.prediction import predict
from normspark.formats.annotated import Annotation, Document
from normspark.taxa.model import Cue
from normspark.taxa.taxonomy import tax_id
from normspark.text.batch import Batch

MARK = re.compile(r"\[(.+?)\|(\d*)\]")


def unmark(marked):
    """The text of "a [name|id]", and (start, end, id) for each mark. No id stands for an unlinked row."""
    text = MARK.sub(r"\1", marked)
    ends = [(len(MARK.sub(r"\1", marked[: mark.end()])), mark) for mark in MARK.finditer(marked)]
    return text, [(end - len(mark[1]), end, int(mark[2] or 0)) for end, mark in ends]


def rows(mentions):
    return [(r["start_offset"], r["end_offset"], tax_id(r["concept_id"] or "")) for r in mentions.to_pylist()]


FOUND = {
    "scientific names, in any case": "[Escherichia coli|562] and [STAPHYLOCOCCUS AUREUS|1280]",
    "former names": "[Bacillus coli|562] and [Micrococcus aureus|1280]",
    "common names and plurals": "[Mice|10090], [edible crabs|6755] and [cats|9685]",
    "vernacular forms": "[staphylococci|1279] in [staphylococcal|1279] and [murine|10090] disease",
    "an abbreviation by its prior": "[E. coli|562], [E.coli|562] and [S aureus|1280]",
    "an abbreviation by its document": "[E. coli|110766] cysts. [Entamoeba coli|110766] is harmless.",
    "an abbreviation by its genus": "[Lactobacillus|1578] species, such as [L. lactis|29397]",
    "longer abbreviations": "[Lb. lactis|29397], [Lc. lactis|1358] and [Staph. aureus|1280]",
    "strains": "[E. coli O157:H7|83334], [E. coli K12|83333] and [Escherichia coli strain MG1655|511145]",
    "subspecies and unnamed species": "[L. lactis ssp. cremoris|1359] and [Staphylococcus sp. strain S3|903]",
    "type strains": "[ATCC 11775|562]",
    "what only looks like a strain": "the [E. coli|562] B subunit and [E. coli|562] K-12-7",
    "acronyms": "[HCV|11103] and [MRSA|1280]",
    "a defined acronym": "[porcine circovirus type 2|85708] ([PCV2|85708]). [PCV2|85708] spreads.",
    "an acronym defined otherwise": "The relative search volume (RSV) rose. RSV fell.",
    "a long form that only ends in a name": "people with [hepatitis C virus|11103] (PWHCV). PWHCV came.",
    "a subset of a higher taxon": "lactic acid [bacteria|2] (LAB). LAB grew.",
    "misspellings": "[Staphyloccocus aureus|1280] and [Bacillus subtillis|1423]",
    "a genus that was split off": "[Clostridioides difficile|1496]",
    "a subgenus in brackets": "[Lactobacillus (Lb.) casei|1582]",
    "species that the taxdump lacks": "[Lactobacillus fictus|] and [Novagenus coli|] sp. nov.; [L. fictus|]",
    "a virus that the taxdump lacks": "[SARS-CoV-2|] is not [SARS-CoV|227859]",
    "ordinary words": "Cancer patients had a CAT scan of a spot, by computer mouse.",
    "ordinary words that the document confirms": "[Cancer pagurus|6755] is the largest [Cancer|6754] here.",
    "ordinary words that name microbes": "Mass hysteria in Bulgaria, and [Hysterium|100026]",
    "such a word beside its species": "[Bulgaria inquinans|47746] is the type of [Bulgaria|47745].",
    "a placeholder that reads like a species": "Two [Klebsiella|570] species",
    "ordinary words with a rank": "the genus [Cancer|6754]",
    "proper names": "A survey. We used the Human Development Survey.",
    "a shared name by its document": "[Bacillus|55087] eggs, such as those of [Bacillus rossius|7214]",
    "a genus that stands for its model species": "[Drosophila|7227] wings",
    "unless another species is named": "[Drosophila|7215] wings in [Drosophila simulans|7240]",
    "a lent common name": "white-footed [mice|10041] ([Peromyscus leucopus|10041]). The [mice|10041] ate.",
    "bins": "an uncultured bacterium at the root",
}
GIVEN = {
    "any case, and ordinary words": "[escherichia|561], [HUMAN|9606], [Cancer|6754], [patients|9606]",
    "as people type it": "[e. coli|562]",
    "a name with more words": "[drug-resistant S. aureus isolates|1280]",
    "a designation apart from its name": "[O157:H7 E. coli|83334], [E. coli (EHEC) O157:H7|83334]",
    "a short designation": "[E. coli B|37762]",
    "a span that stops before the strain": "[E. coli|562] K-12",
    "bare designations": "[Lactobacillus casei FH1|1582], [E. coli|562]; not [K-12|83333] but [FH1|1582].",
    "a species that the taxdump lacks": "[Lactobacillus fictus|1578]",
    "unnamed species": "[Bacillus sp.|1409], [Bacillus spp.|1386] and [Escherichia sp.|561]",
    "no name": "[E. coli|562] and [coryneforms|]",
    "a virus that the taxdump lacks": "[SARS-CoV|227859] and [SARS-CoV-2|]",
}


@pytest.mark.parametrize("marked", FOUND.values(), ids=FOUND)
def test_finds(annotator, marked):
    text, expected = unmark(marked)
    assert rows(annotator.annotate(text)) == expected


@pytest.mark.parametrize("marked", GIVEN.values(), ids=GIVEN)
def test_links_given_spans(annotator, marked):
    text, expected = unmark(marked)
    spans = tuple(Annotation(((start, end),), "taxon") for start, end, _ in expected)
    assert rows(predict(annotator, [Document("1", text, 0, spans)], given_spans=True)) == expected


def test_a_discontinuous_span_leaves_out_the_strain_in_its_gap(annotator):
    document = Document("1", "E. coli K-12 and O157:H7", 0, (Annotation(((0, 7), (17, 24)), "taxon"),))
    assert rows(predict(annotator, [document], given_spans=True)) == [(0, 24, 83334)]


def test_a_guess_scores_less_than_a_name_that_is_spelled_out(annotator):
    scores = annotator.annotate(["L. lactis", "L. lactis is Lactococcus lactis"])["score"].to_pylist()
    assert 0.5 <= scores[0] < scores[1]


def test_cues_reach_the_gene_model_and_are_no_rows(annotator, model):
    text = "Patients gave HeLa cells, XY12 cells, E. coli K-12 and Lactobacillus fictus."
    batch = Batch([text])
    cues = model.organisms(batch)
    assert list(zip(batch.texts(cues.spans), cues.species, cues.kind, strict=True)) == [
        ("Patients", 9606, Cue.WORD),
        ("HeLa", 9606, Cue.CELL_LINE),
        ("XY12 cells", 10090, Cue.CELL_LINE),
        ("E. coli K-12", 562, Cue.MENTION),
        ("Lactobacillus fictus", 1578, Cue.MENTION),
    ]
    assert annotator.annotate(text)["text"].to_pylist() == ["E. coli K-12", "Lactobacillus fictus"]


def test_the_vocabulary_has_lineage_and_merged_ids(model):
    vocabulary = model.vocabulary()
    assert {"concept_id": "NCBITaxon:562", "parent_id": "NCBITaxon:561"} in vocabulary.parents.to_pylist()
    assert len(vocabulary.parents) == len(vocabulary.concepts) - 1
    assert vocabulary.aliases.to_pylist() == [{"alias": "NCBITaxon:662101", "concept_id": "NCBITaxon:562"}]


PIECES = (
    "E.|E|coli|Entamoeba|Escherichia|K-12|-|(|)|.|,|sp.|genus|Cancer|Cancer pagurus|mice|Peromyscus leucopus|"
    "HCV|hepatitis C virus (HCV)|(EC)|EC|Lactobacillus|fictus|L. fictus|Human|strain|B|é|\n\n"
)
texts = st.lists(st.sampled_from(PIECES.split("|")), max_size=7).map(" ".join)


@given(st.lists(texts, min_size=2, max_size=5), st.booleans())
def test_a_documents_rows_do_not_depend_on_its_batch(annotator, batch, given_spans):
    documents = [
        Document(
            str(at), text, 0, tuple(Annotation((m.span(),), "taxon") for m in re.finditer(r"\S+ ?\S*", text))
        )
        for at, text in enumerate(batch)
    ]
    alone = [row for document in documents for row in predict(annotator, [document], given_spans).to_pylist()]
    assert predict(annotator, documents, given_spans).to_pylist() == alone
