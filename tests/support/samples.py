"""Tests get known deals and hand-built positions here."""

import json
from functools import cache
from pathlib import Path
from random import Random

from engine.building.rules import BuildingRules
from engine.cards import parse_cards
from engine.deals import Deal, random_deal
from engine.games import VARIANTS
from engine.legal import legal_moves
from engine.position import Position
from engine.records import parse_record
from engine.solver.review import last_on_line

BUILDING = {key: rules for key, rules in VARIANTS.items() if isinstance(rules, BuildingRules)}
SAMPLES = Path(__file__).parents[1] / "data" / "games.jsonl"
_LINES = SAMPLES.read_text().splitlines()
WINS = [parse_record(line) for line in _LINES if json.loads(line)["verdict"] == "winnable"]
LOSSES = [parse_record(line) for line in _LINES if json.loads(line)["verdict"] == "unwinnable"]


def hard_position(name):
    """Return the rules and the last position of a named record."""
    lines = SAMPLES.with_name("hard_positions.jsonl").read_text().splitlines()
    record = parse_record(next(line for line in lines if json.loads(line)["name"] == name))
    return record.rules, record.replay().position


def winning_deal(rules, number=0):
    record = [record for record in WINS if record.rules is rules][number]
    return Deal(record.deck, f"sample-{number}", record.moves)


def table(rules, *columns, stock="", waste="", cells=(), home=None, seen=True):
    """Build a position that need not hold every card. In a column, `|` ends the face-down cards."""
    columns += ("",) * (len(rules.tableau.deal) - len(columns))
    return Position(
        columns=tuple(parse_cards(column.replace("|", " ")) for column in columns),
        face_down=tuple(len(column.rpartition("|")[0].split()) for column in columns),
        foundations=home or (0,) * len(rules.foundation_suits),
        cells=tuple(map(parse_cards, (*cells, *[""] * (rules.cells - len(cells))))),
        stock=parse_cards(stock),
        waste=parse_cards(waste),
        stock_seen=seen and rules.redeals,
    )


@cache
def wander(rules, seed, length):
    """Return the position after some random legal moves on a random deal."""
    random = Random(seed)
    position = rules.opening(random_deal(rules, random).deck)
    for _ in range(length):
        if moves := legal_moves(rules, position):
            position = rules.advance(position, random.choice(moves))
    return position


def steps(count):
    """Make a solver budget that does not depend on the machine's speed."""
    left = iter(range(count, 0, -1))
    return lambda: next(left, 0) > 0


def rest_of_line(rules, deal, position):
    """Return the way to win that the deal's solution gives with no search, if it gives one."""
    index, rest = last_on_line(rules, deal, [position])
    return rest if index == 0 else None
