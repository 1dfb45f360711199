"""A deal and its winning line are built together, by playing a won game backwards at random.

Each function here takes one random walk, which may come to nothing. The caller checks the line
with the ordinary engine and tries again.
"""

from collections import Counter
from itertools import pairwise
from random import Random
from statistics import correlation

from engine.building.play import dealing_order
from engine.building.rules import BuildingRules
from engine.cards import SUIT_SIZE, Card, Cards, suit_of
from engine.deals import Deal
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, WASTE, Move, Pile


class _Table:
    """This table is taken back to its deal. Its moves are noted as they will be played."""

    def __init__(self, rules: BuildingRules, random: Random) -> None:
        self.rules, self.random = rules, random
        self.columns: list[list[Card]] = [[] for _ in rules.tableau.deal]
        self.slots = range(len(self.columns))
        self.stock: list[Card] = []
        self.moves: list[Move] = []

    def hosts(self, card: Card) -> list[int]:
        holds = self.rules.holds
        return [n for n in self.slots if self.columns[n] and card in holds[self.columns[n][-1]]]

    def spaces(self) -> list[int]:
        return [slot for slot in self.slots if not self.columns[slot]]

    def move_back(self, slot: int, origin: int, size: int = 1) -> None:
        self.columns[origin] += self.columns[slot][-size:]
        del self.columns[slot][-size:]
        self.moves.append(Move(COLUMNS[origin], COLUMNS[slot], size))

    def deal(self) -> Deal | None:
        if tuple(map(len, self.columns)) != self.rules.tableau.deal:
            return None
        columns = [iter(column) for column in self.columns]
        deck = [next(columns[slot]) for slot in dealing_order(self.rules)] + self.stock[::-1]
        if self.rules.foundations.predealt:
            for run in self.rules.foundation_runs:
                deck.insert(self.random.randint(0, len(deck)), run[0])
        return Deal(bytes(deck), solution=tuple(reversed(self.moves)))


def build_waste_deal(rules: BuildingRules, random: Random) -> Deal | None:
    """Build a deal for a game that deals one card to a column and passes once through the stock."""
    table = _Table(rules, random)
    columns, floor = table.columns, int(rules.foundations.predealt)
    homes = [list(run[floor:]) for run in rules.foundation_runs]
    waste: list[Card] = []
    total = sum(map(len, homes))

    def to_waste(card: Card, pile: Pile) -> None:
        waste.append(card)
        table.moves.append(Move(WASTE, pile))

    def put_back_in_stock() -> None:
        table.stock.append(waste.pop())
        table.moves.append(DRAW)

    while unfinished := [slot for slot, cards in enumerate(homes) if cards]:
        roll, slot = random.random(), random.choice(table.slots)
        # High cards that lie buried in the waste all game are what makes a stock look shuffled.
        late = sum(map(len, homes)) < total * 0.45
        if waste and roll < (0.42 if late else 0.11):
            put_back_in_stock()
        elif roll > 0.86 and columns[slot]:
            to_waste(columns[slot].pop(), COLUMNS[slot])
        elif roll > 0.74 and columns[slot]:
            if origins := table.hosts(columns[slot][-1]) or table.spaces():
                table.move_back(slot, random.choice(origins))
        else:
            home = random.choice(unfinished)
            card = homes[home].pop()
            if (origins := table.hosts(card) or table.spaces()) and random.random() < 0.8:
                columns[origin := random.choice(origins)].append(card)
                table.moves.append(Move(COLUMNS[origin], FOUNDATIONS[home]))
            else:
                to_waste(card, FOUNDATIONS[home])
    while waste or any(len(column) > 1 for column in columns):
        tall = [slot for slot in table.slots if len(columns[slot]) > 1]
        if waste and (not tall or random.random() < 0.6):
            put_back_in_stock()
        elif spaces := table.spaces():
            table.move_back(random.choice(tall), spaces[0])
        else:
            to_waste(columns[slot := random.choice(tall)].pop(), COLUMNS[slot])
    return table.deal()


def build_row_deal(rules: BuildingRules, random: Random) -> Deal | None:
    """Build a deal for a game whose stock deals rows, and whose whole runs leave the table."""
    table = _RowTable(rules, random)
    runs = random.sample(rules.foundation_runs, len(rules.foundation_runs))
    for _ in range(600):
        built = [slot for slot in table.slots if table.built(slot)]
        if runs and len(built) < random.randint(1, 4) and table.restore_run(runs[-1][::-1]):
            runs.pop()
        elif len(runs) < table.rows and random.random() < 0.1 and table.can_put_row_back():
            table.put_row_back()
        elif built:
            table.scatter(random.choice(built))
        elif not (runs or table.rows):
            return table.deal()
    return None


class _RowTable(_Table):
    def __init__(self, rules: BuildingRules, random: Random) -> None:
        super().__init__(rules, random)
        self.rows = (rules.size - sum(rules.tableau.deal)) // len(self.columns)

    def built(self, slot: int) -> int:
        """Count the cards at a column's end that were built there, and so can be taken back off."""
        return self._run(slot, self.rules.holds) - 1 if self.columns[slot] else 0

    def room(self, slot: int) -> int:
        """Count how many more cards the deal and the rows could have left in a column."""
        fixed = len(self.columns[slot]) - self.built(slot)
        return self.rules.tableau.deal[slot] + self.rows - fixed

    def open_slots(self) -> list[int]:
        """List each column that can be covered as often as it has room, so that all fill evenly."""
        return [n for n in self.slots if not self.built(n) for _ in range(self.room(n))]

    def restore_run(self, run: bytes) -> bool:
        """Put a finished run back on a column, then take back the move that completed it."""
        if len(set(slots := self.open_slots())) < 2:
            return False
        self.columns[slot := self.random.choice(slots)] += run
        origin = self.random.choice([n for n in slots if n != slot])
        self.move_back(slot, origin, self.random.randrange(1, SUIT_SIZE))
        return True

    def scatter(self, slot: int) -> None:
        """Take part of a run back to another column."""
        longest = min(self.built(slot), self._run(slot, self.rules.carries))
        size = self.random.randint(1, longest) if self.random.random() < 0.3 else 1
        # Landing on a host leaves no trace in the deal, and makes the line mix the suits.
        hosts = self.hosts(self.columns[slot][-size]) if self.random.random() < 0.5 else []
        if origins := [n for n in hosts if n != slot] or self.open_slots():
            self.move_back(slot, self.random.choice(origins), size)

    def can_put_row_back(self) -> bool:
        return all(
            len(self.columns[n]) > 1 and (self.room(n) or not self.built(n)) for n in self.slots
        )

    def put_row_back(self) -> None:
        self.stock += [column.pop() for column in reversed(self.columns)]
        self.moves.append(DRAW)
        self.rows -= 1

    def _run(self, slot: int, followers: tuple[Cards, ...]) -> int:
        column, size = self.columns[slot], 1
        while size < len(column) and column[-size] in followers[column[-size - 1]]:
            size += 1
        return size


def looks_shuffled(rules: BuildingRules, deck: Cards) -> bool:
    """Tell whether a deck passes three tests that about four in five true shuffles pass."""
    start = rules.opening(deck)
    piles = (*start.columns, start.stock)
    in_sequence = sum(
        suit_of(one) == suit_of(two) and abs(rules.level(one) - rules.level(two)) == 1
        for pile in piles
        for one, two in pairwise(pile)
    )
    levels = [rules.level(card) for card in b"".join(piles)]
    thirds = Counter(
        (3 * n // len(levels), 3 * level // SUIT_SIZE) for n, level in enumerate(levels)
    )
    bands = Counter(3 * level // SUIT_SIZE for level in levels)
    chi_squared = sum(
        (thirds[third, band] - total / 3) ** 2 / (total / 3)
        for band, total in bands.items()
        for third in range(3)
    )
    return (
        in_sequence <= 3 + 14 // rules.suits
        and abs(correlation(levels[:-1], levels[1:])) < 0.17
        and chi_squared < 9.5
    )
