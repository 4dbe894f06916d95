import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark.genes import composites
from normspark.genes.keys import KEY, KEY_WIDTH, KeyIndex, bag_key, compact_key, parts
from normspark.genes.variants import guesses, rewritings


def key(name):
    return compact_key(parts(name))


@pytest.mark.parametrize(
    "names",
    [
        ["TGF-β1", "TGFbeta1", "Tgfb1", "TGF beta-1"],
        ["factor VIII", "Factor 8"],
        ["CaMKII", "CaMK-II", "camk2"],
        ["NF-κB", "NF-kappa B", "NFkB"],
        ["miR-21", "microRNA 21"],
    ],
)
def test_spellings_of_one_name_share_a_key(names):
    assert len(set(map(key, names))) == 1


@pytest.mark.parametrize(("one", "other"), [("IL-1", "IL-2"), ("Nkx1-2", "Nkx12"), ("SLC12A6", "SLC6A12")])
def test_digits_keep_paralogues_apart(one, other):
    assert key(one) != key(other)
    assert bag_key(parts(one)) != bag_key(parts(other))


def test_word_order_and_filler_do_not_count_in_the_bag_key():
    assert bag_key(parts("type 2 CRF receptors")) == bag_key(parts("human CRF receptor 2 gene"))


def test_long_names_differ_by_their_ends():
    stem = "solute carrier organic anion transporter family member "
    assert key(stem + "1B1") != key(stem + "1B3")


@pytest.mark.parametrize(
    ("mention", "members"),
    [
        ("Smad1/5/8", ["Smad1", "Smad5", "Smad8"]),
        ("ERK1 and 2", ["ERK1", "ERK2"]),
        ("Notch1-3", ["Notch1", "Notch2", "Notch3"]),
        ("IL-1alpha/beta", ["IL-1alpha", "IL-1beta"]),
        ("type I and III collagens", ["type I collagen", "type III collagen"]),
        ("GalNAc-T1 and -T2", ["GalNAc-T1", "GalNAc-T2"]),
        ("PI3K/Akt", ["PI3K", "Akt"]),
        ("TP53", []),
        ("miR-21-5p", []),
    ],
)
def test_composites_expand_to_their_members(mention, members):
    assert [compact_key(each) for each in composites.expand(mention)] == list(map(key, members))


def test_a_list_ends_at_its_last_item():
    text = "GATA-4, -5 and -6, but not 12.5% of GATA-1"
    assert text[: composites.list_end(text, 6, len(text))] == "GATA-4, -5 and -6"


@pytest.mark.parametrize(
    ("mention", "bare"),
    [("hTERT", "TERT"), ("p-Akt", "Akt"), ("Cdc42p", "Cdc42"), ("interleukin (IL)-6", "IL-6")],
)
def test_affixes_and_brackets_come_off(mention, bare):
    assert bare in rewritings(mention)


@given(st.text(max_size=80) | st.text("aI1-/,() and", max_size=30))
def test_any_text_gives_keys_that_fit_the_index(text):
    names = [parts(text), *composites.expand(text), *map(parts, rewritings(text))]
    for name in names + [name for _, name in guesses(text)]:
        assert all(each.isascii() and len(each) <= KEY_WIDTH for each in (compact_key(name), bag_key(name)))


@given(st.lists(st.text("ab", max_size=2)), st.lists(st.text("abc", max_size=2)))
def test_the_index_finds_the_first_rows_of_each_key(keys, wanted):
    index = KeyIndex.build(np.array(keys, KEY), np.arange(len(keys)), limit=2)
    expected = [
        (at, row)
        for at, each in enumerate(wanted)
        for row in [row for row, other in enumerate(keys) if other == each != ""][:2]
    ]
    assert list(zip(*index.find(wanted), strict=True)) == expected
