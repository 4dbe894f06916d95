"""The spans that may name a gene, and the evidence for and against each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from normspark.arrays import best_in_group, positions
from normspark.genes.lexicon import Gazetteer, Kind
from normspark.genes.tally import Groups
from normspark.learning.tagger import Tagged
from normspark.learning.word_classes import WordClasses
from normspark.text.batch import Batch
from normspark.text.spans import Spans
from normspark.text.tokens import DIGIT, LETTER, SYMBOL, UPPER

SLACK = 2.0  # how far a span's labelling may score behind the tagger's best
UNTAGGED = -2 * SLACK  # the margin of a span that the tagger did not propose

_GENE_WORDS = frozenset(
    [
        "gene",
        "genes",
        "protein",
        "proteins",
        "expression",
        "mrna",
        "promoter",
        "mutation",
        "mutations",
        "mutant",
        "knockout",
        "knockdown",
        "overexpression",
        "phosphorylation",
        "signaling",
        "signalling",
        "kinase",
        "receptor",
        "allele",
        "transcription",
        "encodes",
    ]
)
_GROUP_WORDS = frozenset(
    [
        "family",
        "families",
        "superfamily",
        "subfamily",
        "genes",
        "proteins",
        "members",
        "isoforms",
        "complex",
        "complexes",
        "subunits",
    ]
)


@dataclass(frozen=True, eq=False)
class Scan:
    """A batch, and the names of the lexicon that occur in it."""

    batch: Batch
    gazetteer: Gazetteer

    @cached_property
    def matches(self) -> tuple[Spans, np.ndarray, np.ndarray]:
        """The longest matches, their entries, and whether their case is the lexicon's too."""
        spans, entry = self.gazetteer.names.find(self.batch)
        longest = spans.without_overlaps()
        return spans[longest], entry[longest], self.gazetteer.is_spelled(self.batch, spans[longest])

    @cached_property
    def cues(self) -> list[np.ndarray]:
        """For the tagger: what kind of name each token is in, how well studied its gene is, and what it abbreviates."""
        (spans, entry, spelled), gazetteer, size = self.matches, self.gazetteer, len(self.batch.word)
        span, token = spans.tokens()
        place = spans.position_codes(size)[token]
        kinds, fames, defined = (np.zeros(size, np.int32) for _ in range(3))
        kinds[token] = place + 5 * (spelled + 2 * gazetteer.family[entry] + 4 * gazetteer.kind[entry])[span]
        fames[token] = place + 5 * gazetteer.fame[entry][span]
        uses, definition = self.batch.abbreviations.uses
        use, token = uses.tokens()
        defined[token] = 1 + self.long_form_match[definition[use]]
        return [kinds, fames, defined]

    @cached_property
    def long_form_match(self) -> np.ndarray:
        """For each abbreviation: 2 if its long form is a name, 1 if the long form ends in one, otherwise 0."""
        spans, long = self.matches[0], self.batch.abbreviations.long
        ends_in_name = positions(spans.stop[spans.stop - spans.first > 1], long.stop) >= 0
        return np.where(self.gazetteer.names.lookup(self.batch, long) >= 0, 2, ends_in_name)


def propose(scan: Scan, tagged: Tagged) -> Tagged:
    """The tagger's near-best spans, and the matches that are written like a symbol or run to several words."""
    batch, (matches, entry, spelled) = scan.batch, scan.matches
    kinds = batch.words.kind[batch.word]
    symbolic = (kinds[matches.first] | kinds[matches.stop - 1]) & (UPPER | DIGIT) > 0
    lettered = (kinds[matches.first] & LETTER > 0) & (
        batch.end[matches.stop - 1] - batch.start[matches.first] > 2
    )
    studied = scan.gazetteer.fame[entry] > 0
    extra = matches[lettered & studied & (spelled & symbolic | (matches.stop - matches.first > 2))]
    spans = Spans.concat(tagged.spans, extra)
    margin = np.append(tagged.margin, np.full(len(extra), UNTAGGED))
    kept = best_in_group(spans.first << 32 | spans.stop, margin)
    return Tagged(spans[kept], np.zeros(len(kept), np.int64), margin[kept])


def describe(scan: Scan, proposed: Tagged, classes: WordClasses) -> dict[str, np.ndarray]:
    """The features that need only the document and the lexicon."""
    batch, gazetteer, spans = scan.batch, scan.gazetteer, proposed.spans
    entry = gazetteer.names.lookup(batch, spans)
    frequency = classes.of(batch.words)[:, -1][batch.word]
    features = {
        "margin": proposed.margin,
        "kind": gazetteer.kind[entry],
        "fame": gazetteer.fame[entry],
        "family": gazetteer.family[entry],
        "spelled": gazetteer.is_spelled(batch, spans),
        "first_frequency": frequency[spans.first],
        "last_frequency": frequency[spans.stop - 1],
        **_shape(batch, spans),
    }
    features |= _rivals(spans, features, len(batch.word)) | _abbreviation(scan, proposed)
    return features | _document(batch, spans, features)


def _shape(batch: Batch, spans: Spans) -> dict[str, np.ndarray]:
    words, last = batch.words, spans.stop - 1
    span, token = spans.tokens()

    def count(of_word: np.ndarray) -> np.ndarray:
        return np.bincount(span, of_word[batch.word[token]], len(spans))

    def beside(of_word: np.ndarray, step: int) -> np.ndarray:
        near = np.clip((spans.first if step < 0 else last) + step, 0, len(batch.word) - 1)
        return of_word[batch.word[near]] * (batch.sentence[near] == batch.sentence[spans.first])

    marks = np.select(
        [np.isin(words.initial, list(chars)) for chars in (b"-", b"/", b"([", b")]")], [1, 2, 3, 4]
    )
    gene_word, group_word = words.among(_GENE_WORDS), words.among(_GROUP_WORDS)
    return {
        "tokens": spans.stop - spans.first,
        "length": batch.end[last] - batch.start[spans.first],
        "digits": count(words.kind == DIGIT),
        "capitals": count(words.kind & UPPER > 0),
        "first_kind": words.kind[batch.word[spans.first]],
        "last_kind": words.kind[batch.word[last]],
        "last_length": words.length[batch.word[last]],
        "plural": np.array([words.text[word][-1] == "s" for word in batch.word[last].tolist()], bool),
        "unbalanced": count(marks == 3) != count(marks == 4),
        "slashes": count(marks == 2),
        "whole": batch.is_whole(spans),
        "mark_before": beside(marks, -1),
        "mark_after": beside(marks, 1),
        "kind_after": beside(words.kind, 1),
        "kind_after_next": beside(words.kind, 2) * (beside(words.kind, 1) == SYMBOL),
        "gene_word": beside(gene_word, 1) | beside(gene_word, -1) | beside(gene_word, -2),
        "group_word": beside(group_word, 1) | beside(group_word, -2) | group_word[batch.word[last]],
    }


def _rivals(spans: Spans, features: dict[str, np.ndarray], size: int) -> dict[str, np.ndarray]:
    """How a span compares with the proposals that overlap it."""
    span, token = spans.tokens()
    opens = np.searchsorted(span, np.arange(len(spans)))

    def best_around(values: np.ndarray) -> np.ndarray:
        by_token = np.full(size, -np.inf)
        np.maximum.at(by_token, token, values[span].astype(float))
        return np.maximum.reduceat(by_token[token], opens)

    named = features["tokens"] * ((features["kind"] < Kind.NONE) | features["family"])
    return {
        "best_margin_around": best_around(features["margin"]),
        "longer_around": best_around(features["tokens"]) - features["tokens"],
        "longer_name_around": best_around(named) - features["tokens"],
    }


def _abbreviation(scan: Scan, proposed: Tagged) -> dict[str, np.ndarray]:
    """A short form is a gene if its long form is, and the other way round."""
    abbreviations, spans = scan.batch.abbreviations, proposed.spans
    definition, defines = abbreviations.definition(spans), positions(abbreviations.long.stop, spans.stop)
    ending_at = np.full(len(scan.batch.word) + 1, UNTAGGED)
    np.maximum.at(ending_at, spans.stop, proposed.margin)

    def of(values: np.ndarray, which: np.ndarray, otherwise: float) -> np.ndarray:
        return np.append(values, otherwise)[which]

    return {
        "long_form_match": of(scan.long_form_match, definition, -1),
        "long_form_margin": of(ending_at[abbreviations.long.stop], definition, 2 * UNTAGGED),
        "short_form_margin": of(ending_at[abbreviations.short.stop], defines, 2 * UNTAGGED),
        "beyond_long_form": np.where(
            defines < 0, -99, of(abbreviations.long.first, defines, 0) - spans.first
        ),
    }


def _document(batch: Batch, spans: Spans, features: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """What the name's other occurrences say, and whether the document is about genes at all."""
    doc, margin = batch.doc[spans.first], features["margin"]
    name = Groups(doc, batch.keys(spans, "compact"))
    sure = (margin > 1) & (features["fame"] > 0) & ((features["digits"] > 0) | (features["length"] > 5))
    sure_names = np.bincount(doc[name.first], name.maxima(sure), len(batch))
    gene_words = np.bincount(batch.doc[batch.words.among(_GENE_WORDS)[batch.word]], minlength=len(batch))
    return {
        "occurrences": name.sum(),
        "best_margin": name.max(margin),
        "mean_margin": name.sum(margin) / name.sum(),
        "gene_word_share": name.sum(features["gene_word"]) / name.sum(),
        "group_word_share": name.sum(features["group_word"]) / name.sum(),
        "best_short_form_margin": name.max(features["short_form_margin"]),
        "other_sure_names": sure_names[doc] - name.max(sure),
        "gene_word_density": (gene_words / np.maximum(np.diff(batch.doc_first), 1))[doc],
    }
