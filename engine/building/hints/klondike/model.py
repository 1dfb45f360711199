"""This model is Klondike as its player knows it: the ways to turn a card, and what each leaves.

It uses the states, card masks and terms of the solver's `klondike_model`, but its answers depend
on no face-down card. A *cover* is a face-up card that lies directly on a face-down one.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from engine.building.assists import is_safe_to_send_home
from engine.building.rules import BuildingRules
from engine.building.solver.klondike_model import (
    ALL_CARDS,
    BIT,
    CARD,
    DEALT_FIELD,
    FIRST_TWINS,
    HOME_FIELD,
    HOME_STEP,
    HOMES,
    KINGS,
    PLACED_SHIFT,
    TALON_FIELD,
    WON,
    Dealt,
    Graph,
)
from engine.cards import Suit
from engine.position import Position

TENS_AND_UP = ALL_CARDS >> 36 << 36


class Step(NamedTuple):
    state: int
    card: int
    presses: int


@cache
def _safe_cards(rules: BuildingRules, home_field: int) -> int:
    heights = tuple(home_field >> 4 * suit & 15 for suit in Suit)
    wanted = _each(HOMES[home_field].wanted)
    return sum(card for card in wanted if is_safe_to_send_home(rules, heights, CARD[card]))


class PlanningModel(Graph):
    """Give it a position whose face-down cards are the right ones, in any order."""

    def __init__(self, rules: BuildingRules, position: Position) -> None:
        super().__init__(position, rules.draw)
        self._rules = rules
        self.depths = {
            BIT[column[down]]: down
            for column, down in zip(position.columns, position.face_down, strict=True)
            if down
        }
        """Each card whose move would turn one has so many face down beneath it."""
        self._covers = sum(self.depths)
        self._borrowed = sum(BIT[card] for card in position.borrowed)
        self._unfinishable: set[int] = set()

    def steps(self, state: int, *, take_backs: bool) -> Iterator[Step]:
        """Without take-backs, every step from the start is one that no later move can undo."""
        dealt = self.dealt[state & DEALT_FIELD]
        _, wanted, _, returnable = HOMES[state & HOME_FIELD]
        reachable = self.talons[state & TALON_FIELD].reachable
        safe = _safe_cards(self._rules, state & HOME_FIELD)
        _, ends, fits = self._table(state, dealt)
        home_from_table, home_from_stock = ends & wanted, reachable & wanted
        if state == self.start and not take_backs:
            home_from_table &= ~self._borrowed
        if placed := state >> PLACED_SHIFT:
            # At draw 1 a card can wait in the stock until the very move that needs it.
            state ^= placed << PLACED_SHIFT
            pair = _with_twins(1 << placed - 1)
            fits, home_from_table, home_from_stock = (
                fits & pair >> 4,
                home_from_table & (pair ^ 1 << placed - 1),
                0,
            )
        elif (forced := home_from_table & safe) and not take_backs:
            fits, home_from_table, home_from_stock = 0, forced & -forced, 0

        for card in _each(home_from_table):
            lifted = self.dealt_step[card] if card & dealt.anchors else 0
            yield Step(state + HOME_STEP[card] - lifted, card, 0 if card & safe else 1)
        for card in _each(fits & dealt.anchors):
            yield Step(state - self.dealt_step[card], card, 1)
        for card in _each(fits & reachable):
            mark = card.bit_length() << PLACED_SHIFT if self.draw == 1 else 0
            yield Step(self._take(state, card) + mark, card, 1)
        for card in _each(home_from_stock):
            yield Step(self._take(state, card) + HOME_STEP[card], card, 1)
        for card in _each(fits & returnable if take_backs else 0):
            yield Step(state - HOME_STEP[card], card, 1)

    def value_after(self, before: int, turning: Step) -> float:
        """Judge the position after a step that turns a card, in presses saved.

        The weights were tuned by self-play on random deals, for wins first and then few presses.
        """
        state, cover = turning.state, turning.card
        hidden, anchors, columns = self.dealt[before & DEALT_FIELD]
        anchors ^= cover
        face_up, ends, fits = self._table(state, Dealt(hidden, anchors, columns))
        home, wanted, _, _ = HOMES[state & HOME_FIELD]
        talon, reachable, _ = self.talons[state & TALON_FIELD]
        covers = self._covers ^ cover
        buried = (hidden | covers) & ~wanted
        fit_soon = _with_twins(reachable & fits) >> 4 & ~fits
        place_taken = _twins_of(face_up ^ anchors)
        return (
            0.47 * self.depths[cover]
            + 0.39 * home.bit_count()
            - 0.24 * talon.bit_count()
            - 0.23 * (talon & TENS_AND_UP).bit_count()
            # These count what can be played next.
            + 0.34 * (covers & fits).bit_count()
            + 0.53 * (covers & fit_soon).bit_count()
            + 0.18 * (reachable & fits).bit_count()
            + 0.38 * (reachable & wanted).bit_count()
            + 0.25 * (ends & wanted).bit_count()
            - 0.42 * (0 if reachable & (fits | wanted) else 1)
            # These cards will find it harder to leave where they lie.
            - 0.28 * (buried & _whole_pairs(home) >> 4).bit_count()
            - 0.10 * (talon & _with_twins(home) >> 4 & ~wanted).bit_count()
            - 0.49 * (covers & _whole_pairs(hidden) >> 4).bit_count()
            - 0.54 * (hidden & place_taken).bit_count()
            - 0.08 * (talon & place_taken).bit_count()
        )

    def finishes(self, state: int) -> bool:
        """Tell whether simply sending cards home wins, once none is face down."""
        state &= (1 << PLACED_SHIFT) - 1
        if state == WON:
            return True
        if state in self._unfinishable:
            return False
        self._unfinishable.add(state)
        for after, _, _ in self.steps(state, take_backs=False):
            if after & HOME_FIELD != state & HOME_FIELD:
                if self.finishes(after):
                    self._unfinishable.remove(state)
                    return True
                if after & TALON_FIELD == state & TALON_FIELD:
                    break  # A card from the table can go home first, and bury nothing.
        return False

    def _table(self, state: int, dealt: Dealt) -> tuple[int, int, int]:
        """Return masks of the face-up cards, those that end a column, and those that fit.

        A card counts as ending its column if the run on it could move to its twin.
        """
        off_table = HOMES[state & HOME_FIELD].cards | self.talons[state & TALON_FIELD].cards
        face_up = ALL_CARDS ^ off_table ^ dealt.face_down
        moved = face_up ^ dealt.anchors
        covered = moved << 4
        ends = _with_twins(face_up) & ~_with_twins(covered)
        ends |= _whole_pairs(face_up) & ~_whole_pairs(covered)
        has_space = dealt.columns + (moved & KINGS).bit_count() < 7
        return face_up, ends & face_up, ends >> 4 | (KINGS if has_space else 0)


def _each(cards: int) -> Iterator[int]:
    while cards:
        yield (card := cards & -cards)
        cards ^= card


def _with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


def _whole_pairs(cards: int) -> int:
    return (cards & cards >> 1 & FIRST_TWINS) * 3


def _twins_of(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS
