"""A clearing game is declared with these parts, and its deal and moves follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, compress

from engine.cards import KING, PACK, SUIT_SIZE, Card, Cards, label, rank_of
from engine.goals import Clear, Goal
from engine.message import Message, _
from engine.moves import COLUMNS, DISCARDS, DRAW, STOCK, UPCARD, WASTE, Area, Move, Pile
from engine.piles import cards_in
from engine.position import Position, Seen, Streak
from engine.variant import Place, ToWaste, Variant

_BITS = [1 << slot for slot in PACK]


@dataclass(frozen=True)
class Neighbours:
    """A free card goes onto the waste if it is one rank above or below the top card there.

    The stock's first card starts the waste, and there is one pass.
    """

    wraps: bool = True
    """Kings and Aces are neighbours."""

    def allows(self, rank: int, other: int) -> bool:
        return abs(rank - other) == 1 or (self.wraps and abs(rank - other) == SUIT_SIZE - 1)


@dataclass(frozen=True)
class Pairs:
    """Two free cards that add up to 13 are discarded, and a King by itself.

    The top cards of the stock and of the waste are free too.
    """

    passes: int = 1

    def allows(self, rank: int, other: int) -> bool:
        return rank + other == KING - 1  # An Ace's rank is 0.


def spread(*rows: Iterable[int]) -> tuple[Place, ...]:
    """List the places in the order of dealing, from each row's `Place.x`."""
    return tuple(Place(number, x) for number, row in enumerate(rows) for x in row)


def held_places(position: Position) -> int:
    """Return a spread as one integer, with a bit for each place that still holds its card."""
    return sum(compress(_BITS, position.columns))


@dataclass(frozen=True, eq=False)
class ClearingRules(Variant):
    game: str
    name: str
    spread: tuple[Place, ...]
    removal: Neighbours | Pairs
    face_down: bool = False
    """Covered cards are dealt face down."""

    stock = ToWaste()
    folds_draws = True

    def __post_init__(self) -> None:
        if not 0 < len(self.spread) < self.size:
            raise ValueError(f"{self.name}: the spread must fit the pack, and leave a stock")

    @cached_property
    def goal(self) -> Goal:
        return Clear(len(self.spread))

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        reserve = (STOCK, UPCARD, WASTE, DISCARDS) if self.in_pairs else (STOCK, WASTE)
        return (*reserve, *COLUMNS[: len(self.spread)])

    @property
    def places(self) -> tuple[Place, ...]:
        return self.spread

    @cached_property
    def in_pairs(self) -> bool:
        return isinstance(self.removal, Pairs)

    @property
    def passes(self) -> int:
        return self.removal.passes if isinstance(self.removal, Pairs) else 1

    def lifts(self, move: Move) -> tuple[Pile, ...]:
        is_pair = self.in_pairs and move != DRAW and move.target != DISCARDS
        return (move.source, move.target) if is_pair else (move.source,)

    def opening(self, deck: Cards) -> Position:
        dealt = len(self.spread)
        first, stock = deck[dealt : dealt + 1], deck[dealt + 1 :]
        position = Position(
            columns=tuple(bytes([card]) for card in deck[:dealt]),
            face_down=tuple(int(self.face_down and bool(covers)) for covers in self.covers),
            stock=stock,
        )
        return position._replace(upcard=first) if self.in_pairs else position._replace(waste=first)

    def open_piles(self, position: Position) -> list[Pile]:
        """List the piles whose top card is free."""
        piles = [COLUMNS[slot] for slot in self.free_places(held_places(position))]
        if self.in_pairs:
            piles += [UPCARD] * bool(position.upcard) + [WASTE] * bool(position.waste)
        return piles

    def free_places(self, held: int) -> list[int]:
        return [slot for slot, bit, stack in self._stacks if held & stack == bit]

    def uncovered_by(self, position: Position, move: Move) -> set[int]:
        """Find the places that a card move would set free."""
        gone = {pile.slot for pile in self.lifts(move) if pile.area is Area.COLUMN}
        return {
            under
            for slot in gone
            for under in self.beneath[slot]
            if all(cover in gone or not position.columns[cover] for cover in self.covers[under])
        }

    def card_moves(self, position: Position) -> list[Move]:
        """A pair is listed once, though either of its cards may be laid on the other."""
        free = {pile: cards_in(self, position, pile)[-1] for pile in self.open_piles(position)}
        if not self.in_pairs:
            matches = self.matches[position.waste[-1]]
            return [Move(pile, WASTE) for pile, card in free.items() if card in matches]
        pairs = [Move(a, b) for a, b in combinations(free, 2) if free[a] in self.matches[free[b]]]
        return [Move(pile, DISCARDS) for pile in free if self.goes_alone(free[pile])] + pairs

    def can_draw(self, position: Position) -> bool:
        turns_over = position.waste and position.passes_done + 1 < self.passes
        return bool(position.stock or position.upcard or turns_over)

    def advance(self, position: Position, move: Move) -> Position:
        if move == DRAW:
            return self._draw(position)
        columns, face_down, cards = list(position.columns), list(position.face_down), b""
        for slot in self.uncovered_by(position, move):
            face_down[slot] = 0
        for pile in self.lifts(move):
            cards += cards_in(self, position, pile)[-1:]
            if pile == WASTE:
                position = position._replace(waste=position.waste[:-1])
            elif pile == UPCARD:
                position = position._replace(upcard=position.stock[:1], stock=position.stock[1:])
            else:
                columns[pile.slot] = b""
        position = position._replace(columns=tuple(columns), face_down=tuple(face_down))
        if self.in_pairs:
            return position._replace(discards=position.discards + cards)
        run, longest = position.streak
        streak = Streak(run + 1, max(longest, run + 1))
        return position._replace(waste=position.waste + cards, streak=streak)

    def _draw(self, position: Position) -> Position:
        stock, upcard, waste = position.stock, position.upcard, position.waste
        if not self.in_pairs:
            streak = position.streak._replace(current=0)
            return position._replace(stock=stock[1:], waste=waste + stock[:1], streak=streak)
        if upcard:
            return position._replace(stock=stock[1:], upcard=stock[:1], waste=waste + upcard)
        position = position._replace(stock_seen=True, passes_done=position.passes_done + 1)
        return position._replace(stock=waste[1:], upcard=waste[:1], waste=b"")

    def pile_name(self, pile: Pile) -> Message:
        if pile.area is not Area.COLUMN:
            return super().pile_name(pile)
        row = self.spread[pile.slot].row
        number = sum(place.row == row for place in self.spread[: pile.slot + 1])
        return _("row {row}, place {number}", row=row + 1, number=number)

    def pile_label(self, seen: Seen, pile: Pile) -> str:
        return label(cards_in(self, seen, pile)[-1])

    @cached_property
    def matches(self) -> tuple[Cards, ...]:
        """This lists, for each card, those that go with it. The last entry is for `UNSEEN`."""
        allows = self.removal.allows
        return (*(bytes(b for b in PACK if allows(rank_of(a), rank_of(b))) for a in PACK), b"")

    def goes_alone(self, card: Card) -> bool:
        return self.in_pairs and rank_of(card) == KING

    @cached_property
    def covers(self) -> tuple[tuple[int, ...], ...]:
        """This lists, for each place, those that lie on it."""
        return tuple(
            tuple(slot for slot, other in enumerate(self.spread) if other.covers(place))
            for place in self.spread
        )

    @cached_property
    def beneath(self) -> tuple[tuple[int, ...], ...]:
        """This lists, for each place, those that it lies on."""
        slots = range(len(self.spread))
        return tuple(tuple(low for low in slots if slot in self.covers[low]) for slot in slots)

    @cached_property
    def _stacks(self) -> list[tuple[int, int, int]]:
        """Each place comes with its bit, and the bits of it and its covers."""
        return [
            (slot, _BITS[slot], sum(_BITS[each] for each in (slot, *covers)))
            for slot, covers in enumerate(self.covers)
        ]
