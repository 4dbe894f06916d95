import gzip

import pytest

from normspark.errors import InputError
from normspark.formats.famplex import read_family_names
from normspark.formats.ncbi_gene import read_gene2pubmed, read_gene_info
from normspark.sample import SAMPLE

GENE = (
    '9606\t7157\tTP53\t-\tP53|LFS1\t-\t17\t17p13.1\tthe "guardian\tprotein-coding\t-\t-\tO\t-\t20250101\t-\n'
)
HEADER = "#tax_id\tGeneID\tSymbol\n"


@pytest.mark.parametrize(
    "content",
    [
        (HEADER + GENE).encode(),
        gzip.compress(GENE.encode()),
        ("\ufeff# Downloaded\n" + HEADER[1:] + GENE + "\n").replace("\n", "\r\n").encode(),
        (GENE + GENE.replace("TP53", "NEWENTRY")).encode(),
    ],
)
def test_gene_info_as_people_keep_it(tmp_path, content):
    (tmp_path / "genes").write_bytes(content)
    (gene,) = read_gene_info(tmp_path / "genes").to_pylist()
    assert (gene["gene"], gene["synonyms"], gene["description"]) == (7157, "P53|LFS1", 'the "guardian')
    assert gene["designations"] is None


@pytest.mark.parametrize(
    "content", ["", HEADER, "9606\t7157\t1\n", GENE.replace("\t", ","), GENE + GENE[:20]]
)
def test_another_kind_of_file_is_named(tmp_path, content):
    (tmp_path / "genes").write_text(content)
    with pytest.raises(InputError, match="genes is not a gene_info file"):
        read_gene_info(tmp_path / "genes")


def test_only_the_wanted_taxa_are_kept(tmp_path):
    (tmp_path / "papers").write_text("#tax_id\tGeneID\tPubMed_ID\n9606\t1\t10\n562\t2\t20\n")
    assert read_gene2pubmed(tmp_path / "papers", [9606])["pmid"].to_pylist() == [10]


def test_famplex_names_are_those_of_families(tmp_path):
    (tmp_path / "map.csv").write_text('"AMPK (a, b)",FPLX,AMPK,,\nATP,CHEBI,15422,,\nRas,MESH,D1,FPLX,RAS\n')
    assert read_family_names(tmp_path / "map.csv") == ["AMPK (a, b)", "Ras"]


def test_a_gene_info_with_a_column_removed_is_refused(tmp_path):
    header, *genes = (
        line.split("\t") for line in (SAMPLE / "gene_info").read_text().splitlines() if "\t" in line
    )
    (tmp_path / "cut").write_text("\n".join("\t".join(row[:5] + row[6:]) for row in (header, *genes)))
    with pytest.raises(InputError, match="columns were added or removed"):
        read_gene_info(tmp_path / "cut")
