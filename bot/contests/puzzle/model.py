"""These values say what is shown of puzzles, and what a player's first tries add up to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bot.model.counting import Streak
from bot.model.kinds import Help, Kind
from bot.model.terms import Status
from bot.model.view import Extra, GameView, Lines, TableView
from engine.grade import Grade
from engine.message import _
from engine.position import Seen
from engine.variant import Variant
from engine.words import duration

PUZZLE = Kind(
    "puzzle", _("Puzzle"), in_stats=False, face_up=True, help=Help.SOLVER, guesses_taps=False
)
PUZZLE_POST = "puzzle"
"""A post of this kind is about a puzzle's id."""
POINTS = {Grade.EASY: 1, Grade.MEDIUM: 2, Grade.HARD: 3}
"""A puzzle that is solved first time scores these."""
_RUNGS = (Grade.EASY, Grade.EASY, Grade.MEDIUM, Grade.MEDIUM, Grade.MEDIUM, Grade.HARD, Grade.HARD)


def level_after(solved: Sequence[bool]) -> Grade:
    """Each first try that solved its puzzle is a rung up, and each that did not is a rung down."""
    rung = 0
    for was_solved in solved:
        rung = min(rung + 1, len(_RUNGS) - 1) if was_solved else max(rung - 1, 0)
    return _RUNGS[rung]


def streak_after(solved: Sequence[bool]) -> Streak:
    runs = [sum(run) for _, run in groupby(solved)] or [0]
    return Streak(runs[-1], max(runs))


@dataclass(frozen=True)
class Attempt(Extra):
    """A puzzle's table shows this besides its game."""

    level: Grade
    streak: Streak
    decisions: int | None = None

    def standing(self, game: GameView) -> str | None:
        if game.result.struck:
            return None
        return _("Practice") if game.practice else _("First try")

    def banner(self, table: TableView) -> Lines | None:
        game = table.game
        return Lines(_("Solved!"), duration(game.time)) if game.status is Status.WON else None

    def status(self, table: TableView, last_press: Lines, *, on_page: bool) -> Lines | None:
        if last_press.headline:
            return None
        return Lines(_("Find the way to win."), _("Safe cards go home by themselves."))


class PuzzlePost(NamedTuple):
    """This is a puzzle as one server sees it."""

    id: int
    rules: Variant
    seen: Seen
    level: Grade
    decisions: int
    solvers: Sequence[int]
    """These members solved it first time, the earliest first."""
    misses: int
    names: Mapping[int, str]


class Solver(NamedTuple):
    place: int
    player_id: int
    points: int
    solved: int


class PuzzleBoard(NamedTuple):
    leaders: Sequence[Solver]
    own: Solver | None
    streak: Streak
    """This is the asker's own."""
    names: Mapping[int, str]
