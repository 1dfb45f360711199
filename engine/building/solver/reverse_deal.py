"""A deal and its winning line are built together, by playing a won game backwards at random."""

from collections import Counter
from itertools import pairwise
from random import Random
from statistics import correlation

from engine.building.rules import BuildingRules
from engine.cards import SUIT_SIZE, Card, Cards, suit_of
from engine.deals import Deal
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, WASTE, Move, Pile


def build_deal(rules: BuildingRules, random: Random) -> Deal | None:
    """Take one walk, which may come to nothing, for a game that `is_cramped`."""
    columns: dict[Pile, list[Card]] = {pile: [] for pile in COLUMNS[: len(rules.tableau.deal)]}
    homes = [list(run[rules.foundations.predealt :]) for run in rules.foundation_runs]
    stock: list[Card] = []
    waste: list[Card] = []
    piles = {**columns, **dict(zip(FOUNDATIONS, homes, strict=False)), WASTE: waste}
    moves, total = [], sum(map(len, homes))

    def take_back(pile: Pile, origin: Pile) -> None:
        piles[origin].append(piles[pile].pop())
        moves.append(Move(origin, pile))

    def put_back_in_stock() -> None:
        stock.append(waste.pop())
        moves.append(DRAW)

    def spaces() -> list[Pile]:
        return [pile for pile, cards in columns.items() if not cards]

    def origins(pile: Pile) -> list[Pile]:
        card, holds = piles[pile][-1], rules.holds
        return [n for n, cards in columns.items() if cards and card in holds[cards[-1]]] or spaces()

    while unfinished := [FOUNDATIONS[slot] for slot, cards in enumerate(homes) if cards]:
        roll, column = random.random(), random.choice(list(columns))
        # High cards that lie buried in the waste all game are what makes a stock look shuffled.
        late = sum(map(len, homes)) < total * 0.45
        if waste and roll < (0.42 if late else 0.11):
            put_back_in_stock()
        elif roll > 0.86 and columns[column]:
            take_back(column, WASTE)
        elif roll > 0.74 and columns[column]:
            if places := origins(column):
                take_back(column, random.choice(places))
        else:
            places = origins(home := random.choice(unfinished))
            take_back(home, random.choice(places) if places and random.random() < 0.8 else WASTE)
    while (tall := [pile for pile, cards in columns.items() if len(cards) > 1]) or waste:
        if waste and (not tall or random.random() < 0.6):
            put_back_in_stock()
        else:
            take_back(random.choice(tall), [*spaces(), WASTE][0])
    if spaces():
        return None
    deck = [card for [card] in columns.values()] + stock[::-1]
    for run in rules.foundation_runs if rules.foundations.predealt else ():
        deck.insert(random.randint(0, len(deck)), run[0])
    deal = Deal(bytes(deck), solution=tuple(reversed(moves)))
    return deal if looks_shuffled(rules, deal.deck) else None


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
