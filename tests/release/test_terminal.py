import re

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from normspark import tables
from normspark.release.highlight import segments
from normspark.release.terminal import print_annotated, print_sample
from tests.handmade import PAPERS, rows_of


@given(st.text(min_size=12), st.lists(st.sets(st.integers(0, 12), min_size=4, max_size=4).map(sorted)))
def test_segments_keep_the_text_and_cover_exactly_the_fragments(text, bounds):
    mentions = [
        {"text": text[a:d], "fragments": [{"start_offset": s, "end_offset": e} for s, e in [(a, b), (c, d)]]}
        for a, b, c, d in bounds
    ]
    pieces = list(segments(text, mentions))
    assert "".join(piece for piece, _ in pieces) == text
    assert [len(covering) for piece, covering in pieces for _ in piece] == [
        sum(a <= at < b or c <= at < d for a, b, c, d in bounds) for at in range(len(text))
    ]


def test_mentions_are_coloured_and_listed_and_the_text_stays_text(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    [document], mentions = rows_of({0: PAPERS[6]})
    print_annotated([document["text"], "[bold]Nothing"], pa.Table.from_pylist(mentions, tables.MENTIONS))
    output = capsys.readouterr().out
    assert "<b>\x1b[1;34mTnf\x1b[0m</b>" in output
    plain = re.sub(r"\x1b\[[\d;]*m", "", output)
    assert "\x1b" not in plain
    assert "Tnf gene NCBIGene:24835 Tnf (NCBITaxon:10116) 0.90" in " ".join(plain.split())
    assert "[bold]Nothing\nNo mentions." in plain


def test_a_sample_shows_every_entity_type(capsys, store):
    print_sample(store, 3)
    output = capsys.readouterr().out
    assert all(name in output for name in ("NCBIGene:", "NCBITaxon:", " habitat "))


def test_a_search_prints_the_sentences(cli, store):
    output, messages = cli("query", "--store", store, "--concept", "E. coli", "--with", "milk")
    assert output.splitlines()[0] == "3 (2003)  Escherichia coli NCBITaxon:562  milk H:milk  0.81"
    assert output.splitlines()[1].strip() == "E. coli in milk."
    assert "2 rows" in messages
