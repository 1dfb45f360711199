"""These values say what is shown of puzzles, and what a player's first tries add up to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.model.counting import Streak
from bot.model.kinds import Help, Kind
from bot.model.scene import Scene
from bot.model.terms import Status
from bot.model.view import Extra, GameView, Lines, TableView
from engine.grade import Grade
from engine.message import _
from engine.moves import STOCK, Area, Pile
from engine.position import Seen
from engine.puzzles.judge import Trap
from engine.variant import Variant
from engine.words import duration
from render.marks import Mark, MarkKind

PUZZLE = Kind(
    "puzzle", _("Puzzle"), in_stats=False, face_up=True, help=Help.SOLVER, guesses_taps=False
)
PUZZLE_POST = "puzzle"
"""A post of this kind is about a puzzle's id."""
POINTS = {Grade.EASY: 1, Grade.MEDIUM: 2, Grade.HARD: 3}
SOLVERS_NAMED = 10
_RUNGS = (Grade.EASY, Grade.EASY, Grade.MEDIUM, Grade.MEDIUM, Grade.MEDIUM, Grade.HARD, Grade.HARD)


def level_after(solved: Sequence[bool]) -> Grade:
    """Each first try that solved its puzzle is a rung up, and each that did not is a rung down."""
    rung = 0
    for was_solved in solved:
        rung = min(rung + 1, len(_RUNGS) - 1) if was_solved else max(rung - 1, 0)
    return _RUNGS[rung]


def trap_in(scene: Scene) -> Trap | None:
    """Return why an attempt is known to be lost. Nothing can be played until Undo."""
    match scene.contests_own.get("trap"):
        case [card, [area, slot], size]:
            return Trap(card, Pile(Area(area), slot), size)
    return None


def with_trap(scene: Scene, trap: Trap) -> Scene:
    mark = Mark(MarkKind.TRAPPED if trap.pile == STOCK else MarkKind.REFUSED, trap.pile, trap.size)
    stored = {"trap": [trap.card, list(trap.pile), trap.size]}
    return scene._replace(marks=(*scene.marks, mark), contests_own=stored)


@dataclass(frozen=True)
class Attempt(Extra):
    level: Grade
    streak: Streak
    decisions: int | None = None
    trap: Trap | None = None

    def standing(self, game: GameView) -> str | None:
        if game.struck:
            return None
        return _("Practice") if game.practice else _("First try")

    def banner(self, table: TableView) -> Lines | None:
        game = table.game
        if self.trap:
            return Lines(_("No win from here"), _("The marked card never gets out"))
        return Lines(_("Solved!"), duration(game.time)) if game.status is Status.WON else None

    def status(self, table: TableView, last_press: Lines, *, on_page: bool) -> Lines | None:
        if self.trap:
            return Lines(_("That move loses."), self.trap.reason)
        if last_press.headline:
            return None
        return Lines(_("Find the way to win."), _("Safe cards go home by themselves."))


class PuzzlePost(NamedTuple):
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
