import pytest

from normspark.errors import InputError
from normspark.formats.swissprot import Protein, read_swissprot

CURRENT = """ID   TEST_HUMAN              Reviewed;         10 AA.
DE   RecName: Full=Test kinase 1 {ECO:0000305};
DE            Short=TK-1;
DE            EC=2.7.11.1;
DE   AltName: CD_antigen=CD999;
DE   Contains:
DE     RecName: Full=Test peptide;
GN   Name=TK1 {ECO:0000312|HGNC:HGNC:1,
GN   ECO:0000303}; Synonyms=TKA,
GN   TKB; ORFNames=X1;
OX   NCBI_TaxID=9606 {ECO:0000313};
DR   GeneID; 11; -.
DR   KEGG; hsa:12; -.
//
"""
OLD = """ID   TEST_MOUSE              Reviewed;         10 AA.
DE   Test kinase (NAD(+)) 1 precursor (EC 2.7.11.1) (Poly(A) test
DE   protein) (TK-1) [Contains: Test peptide].
GN   Name=Tk1;
OX   NCBI_TaxID=10090;
//
"""


def test_both_layouts(tmp_path):
    (tmp_path / "sprot.dat").write_text(CURRENT + OLD)
    assert list(read_swissprot(tmp_path / "sprot.dat")) == [
        Protein(9606, [11], ["TK1", "TKA", "TKB"], ["Test kinase 1", "TK-1", "CD999"]),
        Protein(10090, [], ["Tk1"], ["Test kinase (NAD(+)) 1", "Poly(A) test protein", "TK-1"]),
    ]


@pytest.mark.parametrize(
    ("content", "cause"), [(">sp|P1|X\nMKV\n", "line 1: no ID"), (OLD[:-3], "middle of")]
)
def test_a_wrong_or_cut_file_is_refused(tmp_path, content, cause):
    (tmp_path / "sprot.dat").write_text(content)
    with pytest.raises(InputError, match=cause):
        list(read_swissprot(tmp_path / "sprot.dat"))


@pytest.mark.realdata
def test_a_real_release(data):
    first, *others = read_swissprot(data / "genes/samples/uniprot_sprot.dat")
    assert (first.taxon, first.symbols, len(first.names), len(others)) == (9606, ["YWHAB"], 4, 3)
