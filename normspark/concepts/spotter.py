"""The spans that a model reports: by its tagger or names, within its topic, under the user's lists."""

from dataclasses import dataclass

import numpy as np

from normspark.concepts.finder import Finder
from normspark.concepts.gazetteer import Gazetteer, rows_among
from normspark.concepts.topic import Topic
from normspark.text.batch import Batch
from normspark.text.names import NameIndex
from normspark.text.spans import Spans

CERTAIN = 1.0  # the chance of a name on the allow list
SHORT_TEXT = 40  # tokens; too few to show a topic, so names are always found
_NOTHING = Spans.of(np.empty(0), np.empty(0)), np.empty(0)


@dataclass(frozen=True, eq=False)
class Spotter:
    finder: Finder | Gazetteer
    topic: Topic | None
    names_off_topic: bool  # whether names are still found in the documents outside the topic
    blocked: NameIndex
    allowed: NameIndex

    def spot(self, batch: Batch) -> tuple[Spans, np.ndarray]:
        """Distinct spans, and the chance that each is a mention."""
        spans, chance = self._within(self.topic, batch) if self.topic else self.finder.find(batch)
        if len(self.allowed):
            allowed = self.allowed.find(batch)[0]
            other = rows_among(allowed, spans) < 0
            spans = Spans.concat(spans[other], allowed)
            chance = np.append(chance[other], np.full(len(allowed), CERTAIN))
        if len(self.blocked) and len(spans):
            kept = ~self._is_blocked(batch, spans)
            spans, chance = spans[kept], chance[kept]
        return spans, chance

    def _within(self, topic: Topic, batch: Batch) -> tuple[Spans, np.ndarray]:
        on_topic = batch.once(topic.documents)
        inside = self._found_in(on_topic, topic, batch)
        by_names = ~on_topic & (self.names_off_topic | (np.diff(batch.doc_first) <= SHORT_TEXT))
        gazetteer = self.finder.proposer.lexicon.gazetteer if isinstance(self.finder, Finder) else self.finder
        names, chance = gazetteer.find(batch) if by_names.any() else _NOTHING
        outside = by_names[batch.doc[names.first]]
        return Spans.concat(inside[0], names[outside]), np.append(inside[1], chance[outside])

    def _found_in(self, on_topic: np.ndarray, topic: Topic, batch: Batch) -> tuple[Spans, np.ndarray]:
        if not on_topic.any():
            return _NOTHING
        if 2 * np.count_nonzero(on_topic) >= len(batch):  # quicker than tokenising most of the batch again
            spans, chance = self.finder.find(batch)
            inside = on_topic[batch.doc[spans.first]]
            return spans[inside], chance[inside]
        part, moved = batch.once(topic.part)
        spans, chance = self.finder.find(part)
        return Spans(*(column + moved[part.doc[spans.first]] for column in spans.columns)), chance

    def _is_blocked(self, batch: Batch, spans: Spans) -> np.ndarray:
        """Whether each span, or its long form, lies within a blocked name: "stem" in "stem cell"."""
        blocked = self.blocked.find(batch)[0]
        reach = np.append(0, np.maximum.accumulate(blocked.stop))
        meant = batch.abbreviations.expand(spans)
        first = np.where(
            meant.first == spans.first, spans.first, meant.stop - 1
        )  # a long form's head decides
        within = reach[np.searchsorted(blocked.first, first, "right")] >= meant.stop
        return within | (self.blocked.lookup(batch, spans) >= 0)
