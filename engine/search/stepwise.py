"""Every search goes a step at a time, within a budget, toward an answer."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from typing import TypeAlias

from engine.moves import Line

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


Search: TypeAlias = Generator[None, None, Answer]
"""A search yields now and then, so that it can be stopped or take turns with another."""


def within(steps: int, budget: Budget = lambda: True) -> Budget:
    """Make a budget that also ends once it has been asked so many times, on any machine."""
    asked = count()
    return lambda: next(asked) < steps and budget()


def run(search: Search, budget: Budget) -> Answer:
    try:
        while budget():
            next(search)
    except StopIteration as finished:
        answer: Answer = finished.value
        return answer
    return Answer(Verdict.UNKNOWN)
