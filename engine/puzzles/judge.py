"""A puzzle lies face up a few decisions from Finish for me, and the judge follows each attempt."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial, reduce

from engine.assists import autoplay
from engine.building.play import wanted_home
from engine.building.progress import arrangement, choices
from engine.building.rules import BuildingRules
from engine.building.solver.family import BuildingSolver
from engine.cards import Card, label, suit_of
from engine.deals import Deal
from engine.grade import Grade
from engine.message import Message, _
from engine.moves import COLUMNS, STOCK, Line, Pile, format_line, parse_line
from engine.position import Position, Seen
from engine.records import Record, parse_record
from engine.search.stepwise import Verdict, run, within
from engine.search.walks import best_first
from engine.variant import Variant

DECISIONS = {Grade.EASY: range(3, 5), Grade.MEDIUM: range(5, 8), Grade.HARD: range(8, 11)}
JUDGE_STEPS = 2000
"""`judge` searches no further than this. A puzzle is kept only if it needs far less."""
PLAY_ON_LIMIT = 200


@dataclass(frozen=True)
class Puzzle:
    rules: BuildingRules
    deal: Deal
    """Its prelude leads to the puzzle, and its solution from there to the last card home."""
    decisions: int
    """No fewer reach Finish for me. Draws and safe cards going home are not counted."""

    @property
    def level(self) -> Grade:
        return next(level for level, span in DECISIONS.items() if self.decisions < span.stop)


class Outcome(StrEnum):
    SOLVED = "solved"
    OPEN = "open"
    LOST = "lost"
    UNSETTLED = "unsettled"
    """The search found neither a win nor a proof that there is none."""


@dataclass(frozen=True)
class Trap:
    """A trap explains a lost position by a card that the foundations wait for in vain."""

    card: Card
    pile: Pile
    """In the lost position the card lies in this column, or in `STOCK` for the stock and waste."""
    size: int
    """This picks the card from the pile: 1 is a column's last card, or the waste's bottom card."""
    line: Line = ()
    """Play was seen to get this far, and no further."""

    @property
    def reason(self) -> Message:
        card = label(self.card)
        if self.pile == STOCK:
            return _("Play on, and {card} stays stuck in the stock.", card=card)
        number = self.pile.slot + 1
        return _("Play on, and {card} stays buried in column {number}.", card=card, number=number)


@dataclass(frozen=True)
class Judgement:
    outcome: Outcome
    trap: Trap | None = None
    """Every `lost` comes with one."""


def judge(rules: Variant, position: Position) -> Judgement:
    """Judge the position after a player's move. `lost` comes only with a proof."""
    assert isinstance(rules, BuildingRules), "Only building games have puzzles."
    if is_solved(rules, position):
        return Judgement(Outcome.SOLVED)
    verdict = settle(rules, position, JUDGE_STEPS)
    if verdict is Verdict.UNWINNABLE:
        return Judgement(Outcome.LOST, _trap(rules, position))
    return Judgement(Outcome.OPEN if verdict is Verdict.WINNABLE else Outcome.UNSETTLED)


def face_up(position: Position) -> Seen:
    """Show the position as a puzzle's picture does. Play goes on in the position itself."""
    return Seen(position._replace(face_down=(0,) * len(position.columns), stock_seen=True))


def finish(rules: Variant, position: Position) -> Line | None:
    """In a puzzle, Finish for me need not wait for the last card to be turned."""
    return rules.finishing_line(face_up(position))


def is_solved(rules: BuildingRules, position: Position) -> bool:
    return position.won or finish(rules, position) is not None


def settle(rules: BuildingRules, position: Position, steps: int) -> Verdict:
    return run(BuildingSolver(rules).search(position), within(steps), with_line=False).verdict


def with_autoplay(rules: BuildingRules, position: Position, line: Line) -> tuple[Line, Position]:
    """Play some moves and the safe ones that follow, and return all the moves and their end."""
    position = reduce(rules.advance, line, position)
    safe = autoplay(rules, position)
    return line + safe, reduce(rules.advance, safe, position)


def decisions_from(rules: BuildingRules, position: Position) -> list[tuple[Line, Position]]:
    return [with_autoplay(rules, position, line) for line in choices(rules, position)]


def format_puzzle(puzzle: Puzzle) -> str:
    """Write a game record of the prelude, with two fields more."""
    record = Record(puzzle.rules, puzzle.deal.deck, puzzle.deal.prelude)
    solution = format_line(puzzle.deal.solution)
    return json.dumps({**record.fields(), "solution": solution, "decisions": puzzle.decisions})


def parse_puzzle(text: str) -> Puzzle:
    """Read what `format_puzzle` wrote."""
    record, fields = parse_record(text), json.loads(text)
    if not isinstance(record.rules, BuildingRules):
        raise ValueError(f"{record.rules.name} has no puzzles")
    deal = Deal(record.deck, solution=parse_line(fields["solution"]), prelude=record.moves)
    return Puzzle(record.rules, deal, fields["decisions"])


def _trap(rules: BuildingRules, lost: Position) -> Trap:
    """Play on, and blame the lowest card that the foundations still wait for at the best point."""

    def onward(position: Position) -> Iterator[tuple[Line, Position]]:
        return ((line, reduce(rules.advance, line, position)) for line in choices(rules, position))

    key = partial(arrangement, rules)
    ways = best_first(lost, onward, lambda way: -way.end.cards_home, PLAY_ON_LIMIT, key)
    (furthest, steps), stock = ways[0], lost.waste + lost.stock

    def ever_came_home(card: Card) -> bool:
        return any(end.foundations[suit_of(card)] > rules.level(card) for end, _ in ways)

    wanted = (card for _, card in wanted_home(rules, furthest))
    stuck = (card for card in wanted if card in stock + b"".join(lost.columns))
    card = min(stuck, key=lambda card: (ever_came_home(card), rules.level(card)))
    for pile, column in zip(COLUMNS, lost.columns, strict=False):
        if card in column:
            return Trap(card, pile, len(column) - column.index(card), sum(steps, ()))
    return Trap(card, STOCK, stock.index(card) + 1, sum(steps, ()))
