"""Free examples from plain text: a short form is a gene if its long form is one, and is not if it is not.

Annotated corpora are all about genes, while most acronyms in PubMed are not. With their definitions cut out,
these examples show what the rest look like where a text leaves them undefined.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from normspark.arrays import positions
from normspark.genes.lexicon import Gazetteer
from normspark.genes.proposals import SLACK, Scan
from normspark.genes.tally import Tally
from normspark.groups import pair_keys
from normspark.learning.tagger import Tagger
from normspark.text.batch import Batch
from normspark.text.spans import Spans

_BATCH = 2_000


class Acronyms:
    """The short forms that some texts define, where the long form leaves no doubt."""

    def __init__(self, texts: Sequence[str], gazetteer: Gazetteer, tagger: Tagger) -> None:
        self.scan = Scan(Batch(texts), gazetteer)
        batch = self.scan.batch
        long, short = batch.abbreviations.long, batch.abbreviations.short
        tagged = tagger.tag(batch, self.scan.cues, SLACK)
        by_token = np.full(len(batch.word), -SLACK)
        span, token = tagged.spans.tokens()
        np.maximum.at(by_token, token, tagged.margin[span])
        margin, match = by_token[long.stop - 1], self.scan.long_form_match
        is_gene = (margin > 0) & (match == 2)
        is_clear = is_gene | (margin < -SLACK / 2) & (match < 2)
        self.short, self.long, self.is_gene = short[is_clear], long[is_clear], is_gene[is_clear]
        self.names = batch.keys(self.short, "exact")
        self._keys, self._definition = np.unique(
            pair_keys(batch.doc[self.short.first], self.names), return_index=True
        )

    def labels(self, batch: Batch, spans: Spans) -> np.ndarray:
        """For spans of these documents, defined or not: 1 for a gene, 0 for none, -1 for unknown."""
        at = positions(self._keys, pair_keys(batch.doc[spans.first], batch.keys(spans, "exact")))
        return np.append(self.is_gene[self._definition], -1)[at]

    def undefined(self) -> list[str]:
        """The texts with each "long form (SF)" cut down to "SF"."""
        batch = self.scan.batch
        dropped = np.zeros(len(batch.chars), bool)
        cuts = batch.start[self.long.first], batch.start[self.short.first], batch.start[self.short.stop]
        for start, end, bracket in zip(*(cut.tolist() for cut in cuts), strict=True):
            dropped[start:end] = dropped[bracket] = True
        bounds = zip(batch.doc_start[:-1].tolist(), (batch.doc_start[1:] - 1).tolist(), strict=True)
        return [
            batch.chars[a:b][~dropped[a:b]].astype("<u4").tobytes().decode("utf-32-le", "replace")
            for a, b in bounds
        ]


def in_batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return (texts[at : at + _BATCH] for at in range(0, len(texts), _BATCH))


def count_definitions(texts: Sequence[str], gazetteer: Gazetteer, tagger: Tagger) -> Tally:
    """By short form: how often it is defined, and how often as a gene."""
    names, is_gene = [np.empty(0, np.uint64)], [np.empty(0, bool)]
    for some in in_batches(texts):
        acronyms = Acronyms(some, gazetteer, tagger)
        names.append(acronyms.names)
        is_gene.append(acronyms.is_gene)
    genes = np.concatenate(is_gene)
    return Tally.count(np.concatenate(names), np.ones(len(genes)), genes)
