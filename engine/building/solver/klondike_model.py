"""Klondike with every card known is a graph whose states are single integers.

The ideas are lonelybot's (github.com/vuonghy2442/lonelybot). A card's *twin* has its rank and
colour, and a run can move between twins at will, so a state leaves out where moved cards lie.
The *talon* is the waste and the stock as one row. A state holds only, from the lowest bit up:

- the foundations' heights, 4 bits a suit;
- how many of its dealt cards each column still holds, 3 bits a column;
- the size of the waste, 5 bits, and which of the stock's cards are left, 24 bits;
- at draw 1, the card just placed from the stock, 6 bits.

Sets of cards are 52-bit masks, laid out so that twins are neighbours and the two cards that
can be built on a pair lie four bits below it.
"""

from collections.abc import Iterable
from typing import NamedTuple

from engine.building.solver.model import alternating_home
from engine.cards import KING, PACK, Card, Suit, is_red, rank_of, suit_of
from engine.position import Position
from engine.search.space import Memo


def _bit(card: Card) -> int:
    pair = is_red(card) ^ (rank_of(card) & 1)
    return 1 << (rank_of(card) * 4 + pair * 2 + (suit_of(card) >= Suit.DIAMONDS))


BIT = [_bit(card) for card in PACK]
CARD = {bit: card for card, bit in enumerate(BIT)}
ALL_CARDS = (1 << 52) - 1
FIRST_TWINS = ALL_CARDS // 3
KINGS = 0b1111 << 48

HOME_FIELD = (1 << 16) - 1
DEALT_SHIFT, CURSOR_SHIFT, STOCK_SHIFT, PLACED_SHIFT = 16, 37, 42, 66
DEALT_FIELD = (1 << CURSOR_SHIFT) - (1 << DEALT_SHIFT)
TALON_FIELD = (1 << PLACED_SHIFT) - (1 << CURSOR_SHIFT)
WON = 0xDDDD
"""Every foundation is thirteen high, and nothing lies anywhere else."""

HOME_STEP = {BIT[card]: 1 << 4 * suit_of(card) for card in PACK}
SUIT_MASK = {BIT[card]: sum(BIT[c] for c in PACK if suit_of(c) == suit_of(card)) for card in PACK}
_SUITS = set(SUIT_MASK.values())
_PAIR_SIZE = (0, 1, 1, 2)


class HomeCards(NamedTuple):
    cards: int
    wanted: int
    safe: int
    returnable: int


class Dealt(NamedTuple):
    face_down: int
    anchors: int
    """These face-up cards lie where they were dealt."""
    columns: int


class Talon(NamedTuple):
    cards: int
    reachable: int
    free: int
    """These cards can be taken without putting any other out of reach."""


def mask(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def _decode_home(field: int) -> HomeCards:
    heights = tuple(field >> 4 * suit & 15 for suit in Suit)
    cards = [card for card in PACK if rank_of(card) < heights[suit_of(card)]]
    return HomeCards(*map(mask, (cards, *alternating_home(heights))))


HOMES = Memo(_decode_home)
EACH: Memo[int, tuple[int, ...]] = Memo(
    lambda cards: (cards & -cards, *EACH[cards & cards - 1]) if cards else ()
)
"""This splits a mask into its cards, from the lowest."""


class Graph:
    """A graph holds the states that follow from one position.

    With `counting`, moves are being counted, so it drops the shortcuts that treat draws as free.
    """

    homes = HOMES

    def __init__(self, position: Position, draw: int, *, counting: bool = False) -> None:
        self.draw = draw
        self._counting = counting
        self._stock_waits = draw == 1 and not counting
        self._columns = [
            column[: down + 1]
            for column, down in zip(position.columns, position.face_down, strict=True)
        ]
        self._stock = [BIT[card] for card in position.waste + position.stock]
        self._slot = {bit: 1 << STOCK_SHIFT + slot for slot, bit in enumerate(self._stock)}
        self.dealt_step = {
            BIT[card]: 1 << DEALT_SHIFT + 3 * slot
            for slot, column in enumerate(self._columns)
            for card in column
        }
        self.dealt = Memo(self._decode_dealt)
        self.talons = Memo(self._decode_talon)
        self.start = (
            sum(height << 4 * suit for suit, height in enumerate(position.foundations))
            + sum(
                len(column) - _has_king_at_foot(column) << DEALT_SHIFT + 3 * slot
                for slot, column in enumerate(self._columns)
            )
            + self._talon(sum(self._slot.values()), len(position.waste))
        )

    def successors(self, state: int) -> list[int]:
        """List the states one move on, most promising first."""
        home, wanted, safe, returnable = self.homes[state & HOME_FIELD]
        face_down, anchors, columns = self.dealt[state & DEALT_FIELD]
        talon, reachable, free_to_take = self.talons[state & TALON_FIELD]

        face_up = ALL_CARDS ^ home ^ face_down ^ talon
        moved = face_up ^ anchors
        ends, fits = places(face_up, moved, columns)
        home_from_table = face_up & ends & wanted
        home_from_stock = reachable & wanted
        unplaceable = ~fits

        if placed := state >> PLACED_SHIFT:
            # At draw 1 a card can wait in the stock until the very move that needs it.
            state ^= placed << PLACED_SHIFT
            pair = 3 << (placed - 1 & ~1)
            fits &= pair >> 4
            home_from_table &= pair ^ 1 << placed - 1
            home_from_stock = 0
        elif forced := home_from_table & safe:
            bit = forced & -forced
            return [state + HOME_STEP[bit] - (self.dealt_step[bit] if bit & anchors else 0)]
        elif (forced := free_to_take & safe) and not self._counting:
            bit = forced & -forced
            return [self._take(state, bit) + HOME_STEP[bit]]

        states = []
        for bit in EACH[anchors & home_from_table]:
            states.append(state + HOME_STEP[bit] - self.dealt_step[bit])
        for bit in EACH[anchors & fits]:
            states.append(state - self.dealt_step[bit])
        for bit in EACH[moved & home_from_table]:
            states.append(state + HOME_STEP[bit])
        from_stock = reachable & fits
        if from_stock and self._stock_waits:
            waiting = (anchors | returnable) & unplaceable
            from_stock &= _needed(waiting << 4 | face_up & wanted & ~ends, talon, unplaceable)
        for bit in EACH[from_stock]:
            mark = bit.bit_length() << PLACED_SHIFT if self._stock_waits else 0
            states.append(self._take(state, bit) + mark)
        for bit in EACH[home_from_stock]:
            # Likewise it can wait to go home until it lets a card on the table follow.
            later = SUIT_MASK[bit] & ~(home | talon)
            if not self._stock_waits or later & -later & face_up:
                states.append(self._take(state, bit) + HOME_STEP[bit])
        for bit in EACH[returnable & fits]:
            states.append(state - HOME_STEP[bit])
        return states

    def step_between(self, before: int, after: int) -> tuple[Card, bool]:
        """Return the card that moved between two neighbouring states, and whether it went home."""
        home = HOMES[after & HOME_FIELD].cards
        bit = (
            HOMES[before & HOME_FIELD].cards ^ home
            or self.talons[before & TALON_FIELD].cards ^ self.talons[after & TALON_FIELD].cards
            or self.dealt[before & DEALT_FIELD].anchors & ~self.dealt[after & DEALT_FIELD].anchors
        )
        return CARD[bit], bool(bit & home)

    def _take(self, state: int, bit: int) -> int:
        slot = self._slot[bit]
        slots = (state & TALON_FIELD) >> STOCK_SHIFT << STOCK_SHIFT ^ slot
        return state & ~TALON_FIELD | self._talon(slots, (slots & slot - 1).bit_count())

    def _talon(self, slots: int, waste: int) -> int:
        # If a fresh pass would reach this size of waste anyway, store it as empty: fewer states.
        if waste % self.draw and waste != slots.bit_count():
            return slots | waste << CURSOR_SHIFT
        return slots

    def _decode_talon(self, field: int) -> Talon:
        slots, waste = field >> STOCK_SHIFT, field >> CURSOR_SHIFT & 31
        cards = [bit for slot, bit in enumerate(self._stock) if slots >> slot & 1]
        if self.draw == 1 or not cards:
            return Talon(*[sum(cards)] * 3)
        reachable = sum(cards[self.draw - 1 :: self.draw]) | cards[-1]
        if waste:
            return Talon(sum(cards), reachable | sum(cards[waste - 1 :: self.draw]), 0)
        return Talon(sum(cards), reachable, cards[-1])

    def _decode_dealt(self, field: int) -> Dealt:
        face_down = anchors = columns = 0
        for slot, column in enumerate(self._columns):
            if left := field >> DEALT_SHIFT + 3 * slot & 7:
                *below, anchor = column[: left + _has_king_at_foot(column)]
                face_down |= mask(below)
                anchors |= BIT[anchor]
                columns += 1
        return Dealt(face_down, anchors, columns)


def places(face_up: int, moved: int, dealt_columns: int) -> tuple[int, int]:
    """Return the pairs of twins of which one could end a column, and the cards that fit."""
    # One of two twins ends a column if more of them are face up than have a card on them.
    covers = moved << 4
    one_up, one_covered = face_up | face_up >> 1, covers | covers >> 1
    both_up, both_covered = face_up & face_up >> 1, covers & covers >> 1
    ends = ((one_up & ~one_covered | both_up & ~both_covered) & FIRST_TWINS) * 3
    has_space = dealt_columns + (moved & KINGS).bit_count() < 7
    return ends, ends >> 4 | KINGS * has_space


def with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


def _needed(pairs: int, stock: int, unplaceable: int) -> int:
    """Find the stock's cards among some pairs, and those that they in turn need to lie on."""
    needed = 0
    while cards := with_twins(pairs) & stock & ~needed:
        needed |= cards
        pairs = (cards & unplaceable) << 4
    return needed


def _has_king_at_foot(column: bytes) -> bool:
    """Such a King never needs to shift, so once it is uncovered it counts as moved."""
    return bool(column) and rank_of(column[0]) == KING


def hopeful_depths(graph: Graph) -> Memo[int, bool]:
    """Map each value of a state's dealt field to False if even a relaxed game is lost from there.

    Suppose that every card which is not still where it was dealt could be fetched from the stock or
    a foundation whenever it is wanted, and put away again. All that then matters is how many
    dealt cards each column holds, so a few hundred states stand for millions. What remains hard is
    room: two twins can hold only two cards, and Kings need empty columns.
    """
    stock = graph.talons[graph.start & TALON_FIELD].cards

    def is_hopeful(field: int) -> bool:
        face_down, anchors, columns = graph.dealt[field]
        dealt, showing = face_down | anchors, ALL_CARDS ^ face_down
        stuck = _stuck_on_table(dealt) & ~stock
        for bit in EACH[anchors]:
            lower = SUIT_MASK[bit] & bit - 1
            can_leave = _has_room(stuck | bit, showing, anchors ^ bit, 7 - columns) or (
                not lower & dealt
                and _has_room(stuck, showing ^ lower ^ bit, anchors ^ bit, 7 - columns)
            )
            if can_leave and hopeful[field - graph.dealt_step[bit]]:
                return True
        return not anchors

    hopeful: Memo[int, bool] = Memo(is_hopeful)
    return hopeful


def _stuck_on_table(dealt: int) -> int:
    """Find the uncovered cards that wait for a lower one of their suit which has not moved."""
    cards = 0
    for suit in _SUITS:
        blocked = dealt & suit
        cards |= suit & -(blocked & -blocked)
    return cards & ~dealt


def _has_room(stuck: int, hosts: int, anchors: int, spaces: int) -> bool:
    """Tell whether each stuck card can lie in a run of `hosts` from an anchor or a space."""
    kings = 0
    for chain in (0, 2):
        unplaced = 0
        for shift in range(chain, 52, 4):
            if unplaced > _PAIR_SIZE[hosts >> shift & 3]:
                return False
            fetched = unplaced - _PAIR_SIZE[anchors >> shift & 3]
            unplaced = max(fetched, _PAIR_SIZE[stuck >> shift & 3])
        kings += unplaced
    return kings <= spaces
