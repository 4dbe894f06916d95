import pytest

from normspark.errors import InputError
from normspark.evaluation.bc2gm import official_f
from normspark.formats.bc2gm import read_bc2gm


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "test.in").write_text("S1 The human p53 gene binds MDM2.\nS2 Nothing here.\n")
    (tmp_path / "GENE.eval").write_text("S1|3 14|human p53 gene\nS1|20 23|MDM2\n")
    (tmp_path / "ALTGENE.eval").write_text("S1|8 10|p53\nS1|8 14|p53 gene\n")
    return tmp_path


def test_offsets_skip_spaces_and_include_the_end(folder):
    sentence, _ = read_bc2gm(folder)
    assert [each.quote(sentence.text) for each in sentence.annotations] == [
        "human p53 gene",
        "MDM2",
        "p53",
        "p53 gene",
    ]


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ([{(4, 18), (25, 29)}, set()], 1),
        ([{(10, 13), (10, 18), (25, 29)}, set()], 1),  # two alternatives of one gene count once
        ([{(10, 13)}, {(0, 7)}], 0.5),
        ([{(4, 13)}, set()], 0),
    ],
)
def test_the_official_score(folder, found, expected):
    assert official_f(read_bc2gm(folder), found).value == expected


def test_a_span_outside_its_sentence_is_refused(folder):
    (folder / "GENE.eval").write_text("S2|3 99|x\n")
    with pytest.raises(InputError, match=r"GENE\.eval, line 1"):
        read_bc2gm(folder)
