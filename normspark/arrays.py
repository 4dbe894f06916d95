"""Ragged arrays and groups of rows. Group `g` owns the items from `offsets[g]` up to `offsets[g + 1]`."""

import numpy as np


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


def positions(sorted_keys: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Where each key first stands among the sorted keys, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    at = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[at] == keys, at, -1)


def run_starts(values: np.ndarray) -> np.ndarray:
    """A mask of the items that differ from the one before."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def best_in_group(group: np.ndarray, score: np.ndarray) -> np.ndarray:
    """The row with the highest score in each group, in order of group; the earliest row wins a tie."""
    order = np.lexsort((-score, group))
    return order[run_starts(group[order])]
