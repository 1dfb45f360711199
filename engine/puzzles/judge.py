"""A puzzle lies face up a few decisions from Finish for me, and the judge follows each attempt."""

import json
from collections import deque
from dataclasses import dataclass
from enum import StrEnum

from engine.assists import autoplay
from engine.building.play import wanted_home
from engine.building.progress import arrangement, choices
from engine.building.rules import BuildingRules
from engine.building.solver.family import BuildingSolver
from engine.cards import Card, label, suit_of
from engine.deals import Deal
from engine.grade import Grade
from engine.message import Message, _
from engine.moves import COLUMNS, STOCK, Area, Line, Pile, format_line, parse_line
from engine.position import Position, Seen
from engine.records import Record, parse_record
from engine.search.stepwise import Verdict, run, within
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


def with_autoplay(rules: BuildingRules, position: Position, line: Line) -> tuple[Position, Line]:
    """Play some moves and the safe ones that follow, and return the position and all the moves."""
    for move in line:
        position = rules.advance(position, move)
    for move in (safe := autoplay(rules, position)):
        position = rules.advance(position, move)
    return position, line + safe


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
    ends = _play_on(rules, lost)
    furthest = max(ends, key=lambda position: position.cards_home)
    highest: list[int] = [
        max(heights) for heights in zip(*(end.foundations for end in ends), strict=True)
    ]

    def came_home(card: Card) -> bool:
        return highest[suit_of(card)] > rules.level(card)

    stock = lost.waste + lost.stock
    traps = []
    for _home, card in wanted_home(rules, furthest):
        if card in stock:
            traps.append(Trap(card, STOCK, stock.index(card) + 1, ends[furthest]))
        for pile, column in zip(COLUMNS, lost.columns, strict=False):
            if card in column:
                traps.append(Trap(card, pile, len(column) - column.index(card), ends[furthest]))
    return min(traps, key=lambda trap: (came_home(trap.card), rules.level(trap.card)))


def _play_on(rules: BuildingRules, start: Position) -> dict[Position, Line]:
    """Yield positions that follow, moves home first, each with the way to it."""
    lines: dict[Position, Line] = {start: ()}
    visited, queue = {arrangement(rules, start)}, deque([start])
    while queue and len(lines) < PLAY_ON_LIMIT:
        position = queue.popleft()
        for line in choices(rules, position):
            after = position
            for move in line:
                after = rules.advance(after, move)
            if (key := arrangement(rules, after)) not in visited:
                visited.add(key)
                lines[after] = lines[position] + line
                homeward = line[-1].target.area is Area.FOUNDATION
                (queue.appendleft if homeward else queue.append)(after)
    return lines
