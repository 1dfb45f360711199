"""The table that the solvers' models keep what they know of a pile in."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

MEMO_LIMIT = 60_000


class Table(dict[K, V]):
    """Fills itself, is as quick as a plain dict once it has, and starts afresh when it is full."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= MEMO_LIMIT:
            self.clear()
        value = self[key] = self._compute(key)
        return value
