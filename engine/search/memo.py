"""The solvers' inner loops use this cache, since a call to `functools.cache` costs too much."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

MEMO_LIMIT = 60_000


class Memo(dict[K, V]):
    """A memo computes each missing value once. It empties itself when full, to bound its memory."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= MEMO_LIMIT:
            self.clear()
        value = self[key] = self._compute(key)
        return value
