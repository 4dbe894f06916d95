"""From a mention to the genes that it may name: by its keys, its rewritings and Jaro-Winkler similarity."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from normspark.genes import composites
from normspark.genes.keys import KEY, KeyIndex, bag_key, compact_key, parts, spelling
from normspark.genes.lexicon import Kind, Lexicon
from normspark.genes.variants import Route, guesses, rewritings

MAX_LENGTH = 200  # no gene's name is longer
MIN_SIMILARITY = 0.9
_REACH = 6  # keys on each side of a mention's place in the index: Jaro-Winkler rewards a common start
_DIGITS = re.compile(rb"\d+")
_QUERY = np.dtype(
    [("text", "i8"), ("member", "i8"), ("route", "i8"), ("key", KEY), ("spelling", "u4"), ("likeness", "f4")]
)
Query = tuple[int, int, Route, str | bytes, int, float]


@dataclass(frozen=True, eq=False)
class LearnedNames:
    """The genes that annotators gave each name. They are kept as ids, so they outlive a change of lexicon."""

    index: KeyIndex
    gene_ids: np.ndarray
    documents: np.ndarray  # how many linked the name to this gene
    share: np.ndarray  # of the documents that have the name


class Hits(NamedTuple):
    """A row for each way in which a text reaches a gene."""

    text: np.ndarray
    member: np.ndarray  # of a composite, from 1; otherwise 0
    gene: np.ndarray
    route: np.ndarray
    kind: np.ndarray
    spelled: np.ndarray  # whether the case is the same too
    likeness: np.ndarray
    documents: np.ndarray  # for a learned name
    share: np.ndarray


def match(texts: Sequence[str], lexicon: Lexicon, learned: LearnedNames | None = None) -> Hits:
    """The hits of each text, in order of text. Looser routes are only for texts that are no known name."""
    usable = [(at, text) for at, text in enumerate(texts) if len(text) <= MAX_LENGTH]
    queries = np.array([query for at, text in usable for query in _plain_queries(at, text)], _QUERY)
    plain = _look_up(queries, lexicon)
    studied = lexicon.orthologues.fame[lexicon.genes.group[plain.gene]] > 0
    known = set(plain.text[(studied | plain.spelled) & (plain.route < Route.PARTIAL)].tolist())
    unknown = [(at, text) for at, text in usable if at not in known]
    loose = np.array(
        [*_guessed_queries(unknown), *_approximate_queries(unknown, lexicon.entries.index)], _QUERY
    )
    recalled = [_recall(queries, lexicon, learned)] if learned else []
    columns = zip(plain, _look_up(loose, lexicon), *recalled, strict=True)
    hits = Hits(*map(np.concatenate, columns))
    order = np.argsort(hits.text, kind="stable")
    return Hits(*(column[order] for column in hits))


def _plain_queries(at: int, text: str) -> Iterator[Query]:
    for route, form in ((Route.EXACT, text), *((Route.AFFIX, each) for each in rewritings(text))):
        name = parts(form)
        key, bag = compact_key(name), bag_key(name)
        yield at, 0, route, key, spelling(form), 1
        if bag != key:
            yield at, 0, max(route, Route.REORDERED), bag, 0, 1
        for member, name in enumerate(composites.expand(form), 1):
            for key in dict.fromkeys((compact_key(name), bag_key(name))):
                yield at, member, Route.COMPOSITE, key, 0, 1


def _guessed_queries(texts: Sequence[tuple[int, str]]) -> Iterator[Query]:
    for at, text in texts:
        length = len(compact_key(parts(text))) or 1
        for route, name in guesses(text):
            key = bag_key(name) if len(name) > 2 else compact_key(name)
            if len(key) > 2:
                yield at, 0, route, key, 0, min(len(key) / length, 1)


def _approximate_queries(texts: Sequence[tuple[int, str]], index: KeyIndex) -> Iterator[Query]:
    """The closest keys that keep the mention's numbers, since the numbers tell paralogues apart."""
    keys = [compact_key(parts(text)) for _, text in texts]
    for (at, _), key, near in zip(texts, map(str.encode, keys), index.around(keys, _REACH), strict=True):
        numbers = _DIGITS.findall(key)
        close = process.extract(
            key, near, scorer=JaroWinkler.similarity, score_cutoff=MIN_SIMILARITY, limit=3
        )
        for other, similarity, _ in close:
            if len(key) > 3 and other != key and _DIGITS.findall(other)[: len(numbers)] == numbers:
                yield at, 0, Route.APPROXIMATE, other, 0, similarity


def _look_up(queries: np.ndarray, lexicon: Lexicon) -> Hits:
    entries = lexicon.entries
    query, entry = entries.index.find(queries["key"])
    found, nothing = queries[query], np.zeros(len(query), np.float32)
    return Hits(
        text=found["text"],
        member=found["member"],
        gene=entries.gene[entry],
        route=np.maximum(found["route"], entries.route[entry]),
        kind=entries.kind[entry],
        spelled=entries.spelling[entry] == found["spelling"],
        likeness=found["likeness"],
        documents=nothing,
        share=nothing,
    )


def _recall(queries: np.ndarray, lexicon: Lexicon, learned: LearnedNames) -> Hits:
    query, row = learned.index.find(queries["key"])
    gene = lexicon.genes.rows(learned.gene_ids[row])
    found, row, gene = queries[query[gene >= 0]], row[gene >= 0], gene[gene >= 0]
    return Hits(
        text=found["text"],
        member=found["member"],
        gene=gene,
        route=np.full(len(row), Route.LEARNED),
        kind=np.full(len(row), Kind.NONE, np.int8),
        spelled=np.zeros(len(row), bool),
        likeness=found["likeness"],
        documents=learned.documents[row],
        share=learned.share[row],
    )
