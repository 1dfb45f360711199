"""What a review says and pictures, given what the solver found."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.model.game import Game
from bot.model.terms import Par
from engine.cards import label
from engine.deals import Deal
from engine.legal import legal_moves
from engine.message import _, joined, plural
from engine.moves import DRAW, WASTE, Line, Move
from engine.play import apply_line
from engine.position import Position, seen_by_player
from engine.search.lines import Shortcut, cards_moved, line_through
from engine.search.stepwise import Verdict
from engine.solver.review import Review, WinReview
from engine.variant import Variant
from engine.words import counted, describe_move
from render.frame import Frame
from render.marks import Mark, MarkKind
from render.table import proposed, proposed_line

RESCUE_STEPS = 5
"""How much of a winning line the review of a loss spells out."""


class Report(NamedTuple):
    text: str
    frame: Frame
    play_from: int | None = None
    """After how many moves the pictured position came, if there is a better way from it."""


class PastGame(NamedTuple):
    game: Game
    deal: Deal
    played: Line
    numbers: list[int]
    """The number that the table gave each move."""
    four_colour: bool
    """The asker's choice."""

    @property
    def start(self) -> Position:
        return self.deal.start(self.game.rules)

    def frame(self, position: Position, marks: tuple[Mark, ...] = ()) -> Frame:
        return Frame(self.game.rules, seen_by_player(position), marks, four_colour=self.four_colour)


def win_report(past: PastGame, par: Par | None, review: WinReview) -> Report:
    game, shortcut = past.game, review.shortcut
    result = _result(game.moves, par, review.solver_moves), _undone(game.moves - len(past.played))
    if shortcut is None:
        verdict = _no_shortcut(len(past.played), par, review.solver_moves)
        return Report(joined("\n", (*result, verdict)), past.frame(game.position))
    marks = _marks(game.rules, shortcut.position, shortcut.better, _wasted_move(shortcut))
    text = joined("\n", (*result, *_lesson(past, shortcut)))
    return Report(text, past.frame(shortcut.position, marks), shortcut.after)


def loss_report(past: PastGame, review: Review) -> Report:
    rules, alive, proven = past.game.rules, review.alive_until, review.after is Verdict.UNWINNABLE
    if alive is None:
        lost = _("This deal could not be won, whatever you played.")
        unsure = _("I could not tell in time whether this deal can be won.")
        return Report(lost if proven else unsure, past.frame(past.start))
    position = apply_line(rules, past.start, past.played[:alive])
    steps = list(islice(_steps(rules, position, review.rescue), RESCUE_STEPS))
    finding: str
    if review.final is Verdict.WINNABLE:
        finding, mistake = _("This deal could be won, even where you stopped."), None
    else:
        finding = _turning_point(past, alive, position, steps[0], proven=proven)
        mistake = past.played[alive] if proven else None
    text = joined("\n", (finding, _("A winning line from the picture begins:"), *_numbered(steps)))
    return Report(
        text, past.frame(position, _marks(rules, position, review.rescue, mistake)), alive
    )


def _turning_point(past: PastGame, alive: int, at: Position, better: str, *, proven: bool) -> str:
    move = describe_move(past.game.rules, at, past.played[alive])
    facts = {"number": past.numbers[alive], "move": move, "better": better}
    if proven:
        return _(
            "This deal could be won. Move {number}, **{move}**, lost it. "
            "**{better}** would have kept it alive.",
            **facts,
        )
    return _(
        "This deal could be won, but I could not tell which move lost it. Move {number}, "
        "**{move}**, is the first after which I found no win. "
        "**{better}** was sure to keep it alive.",
        **facts,
    )


def _result(moves: int, par: Par | None, solver_moves: int | None) -> str:
    played = counted(moves, "move")
    if par is None:
        if solver_moves and solver_moves < moves:
            return _("Won in **{moves}**. My best takes {count}.", moves=played, count=solver_moves)
        return _("Won in **{moves}**.", moves=played)
    facts = {"moves": played, "par": par.moves, "count": moves - par.moves}
    if moves > par.moves:
        return _("Won in **{moves}**, {count} over a par of {par}.", **facts)
    if moves < par.moves:
        return _("Won in **{moves}** with my help, so par stays at {par}.", **facts)
    return _("Won in **{moves}**, which is par.", moves=played)


def _undone(count: int) -> str | None:
    words = plural("That counts {n} undone move.", "That counts {n} undone moves.", count)
    return words if count else None


def _no_shortcut(moves: int, par: Par | None, solver_moves: int | None) -> str:
    if par and par.moves < moves:
        return _("I found no short stretch to improve: par takes another plan.")
    if solver_moves and solver_moves < moves:
        return _("I found no short stretch to improve: my win takes another plan.")
    return _("I have no better way to show you.")


def _lesson(past: PastGame, shortcut: Shortcut) -> Iterator[str]:
    rules, position = past.game.rules, shortcut.position
    first, last = (past.numbers[shortcut.after + n] for n in (0, len(shortcut.played) - 1))
    move = describe_move(rules, position, shortcut.played[0])
    facts = {"first": first, "last": last, "saving": counted(shortcut.saving, "move")}
    if shortcut.better:
        yield _(
            "**Moves {first} to {last}**, starting with {move}, could have been {saving} shorter.",
            move=move,
            **facts,
        )
        yield joined(" ", _needless_moves(rules, shortcut))
        yield _("From the picture, this gets just as far:")
        yield from _numbered(list(_steps(rules, position, shortcut.better)))
        return
    if first == last:
        yield _("Move {number}, **{move}**, changed nothing.", number=first, move=move)
    elif set(shortcut.played) == {DRAW}:
        yield _(
            "**Moves {first} to {last}** only went round the stock, and cost {saving}.", **facts
        )
    else:
        yield _("**Moves {first} to {last}** went in a circle, and cost {saving}.", **facts)
    onward = line_through(rules, shortcut, past.played)[shortcut.after :]
    yield _(
        "From the picture, go straight on: **{move}**.", move=next(_steps(rules, position, onward))
    )


def _needless_moves(rules: Variant, shortcut: Shortcut) -> Iterator[str]:
    _after, position, played, better = shortcut
    needed = cards_moved(rules, position, better)
    if spare := cards_moved(rules, position, played) - needed:
        cards = ", ".join(map(label, spare))
        if spare.keys() & needed.keys():
            yield _("They moved {cards} more often than needed.", cards=cards)
        else:
            yield _("There was no need to move {cards}.", cards=cards)
    if (draws := played.count(DRAW) - better.count(DRAW)) > 0:
        yield plural("{n} draw was not needed.", "{n} draws were not needed.", draws)


def _wasted_move(shortcut: Shortcut) -> Move | None:
    """The stretch's first move, unless the better way makes it too, only later."""
    first = shortcut.played[0]
    return None if first in shortcut.better[1:] else first


def _steps(rules: Variant, position: Position, line: Line) -> Iterator[str]:
    """A line in words. Presses of Draw are counted up, and told with the next card move."""
    draws = 0
    for move in line:
        if move == DRAW and rules.draw:
            is_folded = draws and rules.folds_draws and legal_moves(rules, position) == [DRAW]
            draws += not is_folded
        else:
            play = describe_move(rules, position, move)
            drawing = plural(
                "Draw once, then {move}", "Draw {n} times, then {move}", draws, move=play
            )
            yield drawing if draws else play
            draws = 0
        position = rules.advance(position, move)
    if draws:
        yield plural("Draw once", "Draw {n} times", draws)


def _numbered(steps: list[str]) -> Iterator[str]:
    return (f"{number}. " + step for number, step in enumerate(steps, 1))


def _marks(
    rules: Variant, position: Position, better: Line, wrong: Move | None
) -> tuple[Mark, ...]:
    """Where the better way begins, and a cross on the wrong move unless they share a pile."""
    marks = proposed(better[0]) if better else ()
    if next((move.source for move in better if move != DRAW), None) == WASTE:
        marks = proposed_line(rules, seen_by_player(position), better)
    if wrong is None or any(mark.pile == wrong.source for mark in marks):
        return marks
    return (*marks, Mark(MarkKind.REFUSED, wrong.source, wrong.size))
