"""Ragged arrays and sorted keys. Group `g` owns the items from `offsets[g]` up to `offsets[g + 1]`."""

import numpy as np

from normspark.kernel import kernel


def offsets_of(sizes: np.ndarray) -> np.ndarray:
    """The offsets of groups of these sizes."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def ranges(first: np.ndarray, stop: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every `range(first[i], stop[i])` laid end to end, as (i, value)."""
    sizes = stop - first
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (first - offsets_of(sizes)[:-1])[owner]


def members(offsets: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The items of the chosen groups, as (position in `groups`, item). Group -1 has none."""
    first = offsets[groups]
    return ranges(first, np.where(groups < 0, first, offsets[groups + 1]))


@kernel
def positions(sorted_keys: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Where each integer key first stands among the sorted keys, or -1.

    All the binary searches take each step together, so that their waits for memory overlap.
    """
    at, size = np.zeros(len(keys), np.int64), len(sorted_keys)
    while size > 1:
        half = size // 2
        for row in range(len(keys)):
            at[row] += half * (sorted_keys[np.uint64(at[row] + half - 1)] < keys[row])
        size -= half
    for row in range(len(keys)):
        if not size or sorted_keys[at[row]] != keys[row]:
            at[row] = -1
    return at


def run_starts(values: np.ndarray) -> np.ndarray:
    """A mask of the items that differ from the one before."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts
