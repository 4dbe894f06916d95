"""The spans that may name a gene, and the evidence for and against each."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from normspark.arrays import positions
from normspark.genes.composites import list_end
from normspark.genes.lexicon import Gazetteer, Kind
from normspark.genes.tally import Features
from normspark.genes.topics import Topic, topic_counts, word_topics
from normspark.groups import Groups, best_in_group
from normspark.learning.tagger import Tagged
from normspark.learning.word_classes import WordClasses
from normspark.text.batch import Batch
from normspark.text.spans import Spans
from normspark.text.tokens import DIGIT, LETTER, SYMBOL, UPPER

SLACK = 2.0  # how far a span's labelling may score behind the tagger's best
UNTAGGED = -2 * SLACK  # the margin of a span that the tagger did not propose

# Small molecules, whose formulae read like symbols and have no long form to give them away.
_FORMULAE = "H2S H2O H2O2 CO2 PCO2 PO2 NO2 NO3 N2O NH3 NH4 SO2 SO4 PO4 CH4 O2 O3 Ca2 Mg2 m6A m5C"
_FRAMING = (
    "human mouse murine rat yeast recombinant gene genes protein mrna cdna promoter locus operon mutant "
    "mutants transcript"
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
        """For the tagger: each token's kind of name, its gene's fame, and what it abbreviates."""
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
        """For each abbreviation: 2 if its long form is a name, 1 if it ends in one, otherwise 0."""
        spans, long = self.matches[0], self.batch.abbreviations.long
        ends_in_name = positions(spans.stop[spans.stop - spans.first > 1], long.stop) >= 0
        return np.where(self.gazetteer.names.lookup(self.batch, long) >= 0, 2, ends_in_name)


def propose(scan: Scan, tagged: Tagged) -> Tagged:
    """The tagger's near-best spans, their lists, and the matches that are like a symbol or are long."""
    batch, (matches, entry, spelled) = scan.batch, scan.matches
    kinds = batch.words.kind[batch.word]
    symbolic = (kinds[matches.first] | kinds[matches.stop - 1]) & (UPPER | DIGIT) > 0
    lettered = (kinds[matches.first] & LETTER > 0) & (
        batch.end[matches.stop - 1] - batch.start[matches.first] > 2
    )
    studied = scan.gazetteer.fame[entry] > 0
    extra = matches[lettered & studied & (spelled & symbolic | (matches.stop - matches.first > 2))]
    best = tagged.margin >= 0
    trimmed = _trimmed(batch, tagged.spans[best])
    spans = Spans.concat(tagged.spans, trimmed, extra, _with_lists(batch, tagged.spans[best]))
    margin = np.append(tagged.margin, tagged.margin[best])
    margin = np.append(margin, np.full(len(spans) - len(margin), UNTAGGED))
    kept = best_in_group(spans.first << 32 | spans.stop, margin)
    kept = kept[~np.isin(batch.keys(spans[kept], "exact"), _formula_keys())]
    return Tagged(spans[kept], margin[kept])


@cache
def _formula_keys() -> np.ndarray:
    formulae = Batch(_FORMULAE.split())
    return formulae.keys(formulae.documents(), "exact")


def _trimmed(batch: Batch, spans: Spans) -> Spans:
    """Corpora differ on the edges of "human p53 gene", so it is also offered bare."""
    is_framing, last = batch.words.among(_FRAMING.split()), spans.stop - 1
    second = np.minimum(spans.first + 1, last)
    first = np.where(is_framing[batch.word[spans.first]] & batch.spaced[second], second, spans.first)
    return Spans.of(first, spans.stop - (is_framing[batch.word[last]] & batch.spaced[last] & (last > first)))


def _with_lists(batch: Batch, spans: Spans) -> Spans:
    """The names that further items follow, as in "GATA-4, -5 and -6", up to the last item."""
    follower = batch.word[np.minimum(spans.stop, len(batch.word) - 1)]
    spans = spans[batch.words.among((*",/&-", "and", "or"))[follower]]
    starts, limits = (
        batch.end[spans.stop - 1],
        batch.end[batch.sentence_first[batch.sentence[spans.first] + 1] - 1],
    )
    ends = [list_end(batch.text, *bounds) for bounds in zip(starts.tolist(), limits.tolist(), strict=True)]
    longer = Spans.of(spans.first, np.searchsorted(batch.start, np.array(ends, np.int32)))
    return longer[longer.stop > spans.stop]


def describe(scan: Scan, proposed: Tagged, classes: WordClasses) -> Features:
    """The features that need only the document and the lexicon."""
    batch, gazetteer, spans = scan.batch, scan.gazetteer, proposed.spans
    entry = gazetteer.names.lookup(batch, spans)
    frequency = batch.once(classes.of)[:, -1][batch.word]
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
    features["opener_margin"] = Groups(spans.first).max(proposed.margin)
    features |= _rivals(spans, features, len(batch.word)) | _abbreviation(scan, proposed)
    return features | _document(batch, spans, features)


def _shape(batch: Batch, spans: Spans) -> Features:
    words, last = batch.words, spans.stop - 1
    span, token = spans.tokens()

    def count(of_word: np.ndarray) -> np.ndarray:
        return np.bincount(span, of_word[batch.word[token]], len(spans))

    def beside(of_word: np.ndarray, step: int) -> np.ndarray:
        near, sentence = (spans.first if step < 0 else last) + step, batch.sentence[spans.first]
        inside = (batch.sentence_first[sentence] <= near) & (near < batch.sentence_first[sentence + 1])
        return of_word[batch.word[near * inside]] * inside

    marks = np.select([words.among(chars) for chars in ("-", "/", "([", ")]")], [1, 2, 3, 4])
    gene_word, group_word = (batch.once(word_topics) == topic for topic in (Topic.GENE, Topic.GROUP))
    return {
        "tokens": spans.stop - spans.first,
        "length": batch.end[last] - batch.start[spans.first],
        "digits": count(words.kind == DIGIT),
        "capitals": count(words.kind & UPPER > 0),
        "first_kind": words.kind[batch.word[spans.first]],
        "last_kind": words.kind[batch.word[last]],
        "last_length": words.length[batch.word[last]],
        "plural": np.array([words.text[word][-1] == "s" for word in batch.word[last].tolist()], bool),
        "bacterial": (spans.stop - spans.first == 1) & batch.once(_bacterial_words)[batch.word[last]],
        "unbalanced": count(marks == 3) != count(marks == 4),
        "separators": count((marks == 2) | words.among((",", "and", "or"))),
        "whole": batch.is_whole(spans),
        "mark_before": beside(marks, -1),
        "mark_after": beside(marks, 1),
        "kind_after": beside(words.kind, 1),
        "kind_after_next": beside(words.kind, 2) * (beside(words.kind, 1) == SYMBOL),
        "gene_word": beside(gene_word, 1) | beside(gene_word, -1) | beside(gene_word, -2),
        "group_word": beside(group_word, 1) | beside(group_word, -2) | group_word[batch.word[last]],
    }


def _bacterial_words(batch: Batch) -> np.ndarray:
    """Whether each word follows the convention of recA, which names one gene of a bacterium."""
    words = batch.words
    bacterial = (words.length == 4) & (words.kind & UPPER > 0) & ~words.capitalised
    bacterial[bacterial] = [words.text[word][:3].islower() for word in np.flatnonzero(bacterial)]
    return bacterial


def _rivals(spans: Spans, features: Features, size: int) -> Features:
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


def _abbreviation(scan: Scan, proposed: Tagged) -> Features:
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


def _document(batch: Batch, spans: Spans, features: Features) -> Features:
    """What the name's other occurrences say, and whether the document is about genes at all."""
    doc, margin = batch.doc[spans.first], features["margin"]
    name = Groups(doc, batch.keys(spans, "compact"))
    sure = (margin > 1) & (features["fame"] > 0) & ((features["digits"] > 0) | (features["length"] > 5))
    sure_names = np.bincount(doc[name.first], name.maxima(sure), len(batch))
    gene_words = batch.once(topic_counts)[Topic.GENE]
    return {
        "occurrences": name.sum(),
        "best_margin": name.max(margin),
        "mean_margin": name.sum(margin) / name.sum(),
        "gene_word_share": name.sum(features["gene_word"]) / name.sum(),
        "group_word_share": name.sum(features["group_word"]) / name.sum(),
        "best_short_form_margin": name.max(features["short_form_margin"]),
        "other_sure_names": sure_names[doc] - name.max(sure),
        "discovery_words": batch.once(topic_counts)[Topic.DISCOVERY, doc],
        "gene_word_density": (gene_words / np.maximum(np.diff(batch.doc_first), 1))[doc],
    }
