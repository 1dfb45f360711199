"""Every search goes a step at a time, within a budget, toward an answer."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from typing import TypeAlias

from engine.moves import Line, Move

Budget: TypeAlias = Callable[[], bool]
"""A search asks its budget every few milliseconds whether to go on. The caller owns the clock."""


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    moves: Line = ()


Search: TypeAlias = Generator[None, None, Verdict | Iterable[Move]]
"""A search yields now and then, so that it can be stopped. It returns a win's moves, or why not."""


def within(steps: int, budget: Budget = lambda: True) -> Budget:
    """Make a budget that also ends once it has been asked so many times, on any machine."""
    asked = count()
    return lambda: next(asked) < steps and budget()


def in_turn(*searches: Search) -> Search:
    """Try each search until one settles the question."""
    for search in searches:
        if (answer := (yield from search)) is not Verdict.UNKNOWN:
            return answer
    return Verdict.UNKNOWN


def run(search: Search, budget: Budget, *, with_line: bool = True) -> Answer:
    """Near the end of a game, spelling a win out takes far longer than finding it."""
    try:
        while budget():
            next(search)
    except StopIteration as finished:
        if isinstance(finished.value, Verdict):
            return Answer(finished.value)
        return Answer(Verdict.WINNABLE, tuple(finished.value) if with_line else ())
    return Answer(Verdict.UNKNOWN)
