"""Each rule is tested on a position that was built to show it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from bot.model.terms import Preference
from cogs.learn.cog import example_of
from cogs.learn.screens import rules_screen
from engine.cards import format_cards, parse_cards
from engine.deals import deal_from_code, microsoft_deck
from engine.games import BUSY_ACES, CAST_OUT_NINES, DEUCES, FREECELL, KLONDIKE, SPIDER
from engine.legal import legal_moves
from engine.moves import DRAW, parse_line, parse_move
from engine.play import IllegalMove, apply, apply_line, positions_along
from engine.position import seen_by_player
from render.table import table_png
from tests.support.samples import WINS, table
from tests.support.searches import seeded_deal

K1, K3, NINES = KLONDIKE[1], KLONDIKE[3], CAST_OUT_NINES
FULL = ("2S", "2C", "2H", "2D", "KS", "KC")


def test_deal_codes_are_fixed_for_good():
    assert format_cards(deal_from_code(K1, "BaNaNa").deck[:7]) == "8C JS 9D 4S 9H 9S KD"
    assert format_cards(microsoft_deck(1)[:8]) == "JD 2D 9H JC 5D 7H 7C 5H"
    assert deal_from_code(FREECELL, "617").deck == microsoft_deck(617)
    assert deal_from_code(FREECELL, "banana").deck == deal_from_code(K1, "banana").deck


@pytest.mark.parametrize(
    ("rules", "heights", "stock", "home"),
    [
        (K1, [1, 2, 3, 4, 5, 6, 7], 24, 0),
        (NINES, [1] * 7, 97, 0),
        (DEUCES, [1] * 10, 86, 8),
        (BUSY_ACES, [1] * 12, 92, 0),
        (FREECELL, [7] * 4 + [6] * 4, 0, 0),
        (SPIDER[2], [6] * 4 + [5] * 6, 50, 0),
    ],
)
def test_openings(rules, heights, stock, home):
    position = rules.opening(rules.pack)
    assert (list(map(len, position.columns)), len(position.stock), position.cards_home) == (
        heights,
        stock,
        home,
    )


@pytest.mark.parametrize(
    ("rules", "position", "move", "refusal"),
    [
        (K1, table(K1, "QH"), "t1>t2", "Only a King"),
        (K1, table(K1, "KH"), "t1>t2", None),
        (K1, table(K1, "9S 8H 7C", "9C"), "t1>t2x2", None),
        (K1, table(K1, "8H | 7C", "9C"), "t1>t2x2", "face-up run"),
        (K1, table(K1, "7C", "8S"), "t1>t2", "alternating colours"),
        (K1, table(K1, "3H", home=(2, 0, 0, 0)), "f1>t1", None),
        (K1, table(K1), "d", "no cards left"),
        (NINES, table(NINES, "AS", "2S"), "t1>t2", None),
        (NINES, table(NINES, "KS", "AS"), "t1>t2", None),
        (NINES, table(NINES, "8S", "9S"), "t1>t2", "can't go on 9♤"),
        (NINES, table(NINES, "9S"), "t1>f5", None),
        (NINES, table(NINES, "4S 3S", "5S"), "t1>t2x2", "one card at a time"),
        (NINES, table(NINES, home=(1,) + (0,) * 7), "f1>f5", "only come back to a column"),
        (NINES, table(NINES, waste="4S"), "d", "one pass"),
        (FREECELL, table(FREECELL, "8H 7C", "9C", *FULL, cells=["AS"] * 3), "t1>t2x2", None),
        (FREECELL, table(FREECELL, "8H 7C", "9C", *FULL, cells=["AS"] * 4), "t1>t2x2", "only 1"),
        (FREECELL, table(FREECELL, "8H 7C", "", *FULL, cells=["AS"] * 4), "t1>t2x2", "only 1"),
        (FREECELL, table(FREECELL, "8H 7C", "", *FULL[1:], cells=["AS"] * 4), "t1>t2x2", None),
        (SPIDER[2], table(SPIDER[2], "8H 7S", "9H"), "t1>t2x2", "run in suit"),
        (SPIDER[2], table(SPIDER[2], "8S 7S", "9H"), "t1>t2x2", None),
        (SPIDER[2], table(SPIDER[2], "AS"), "t1>f1", "whole run"),
        (SPIDER[2], table(SPIDER[2], "AS", stock="2S " * 10), "d", "Fill every empty column"),
    ],
)
def test_a_move_is_allowed_or_explained(rules, position, move, refusal):
    assert (parse_move(move) in legal_moves(rules, position)) == (refusal is None)
    if refusal:
        with pytest.raises(IllegalMove, match=refusal):
            apply(rules, position, parse_move(move))


def test_draw_three_turns_fewer_at_the_end_and_goes_round_in_order():
    along = positions_along(K3, table(K3, stock="2S 3S 4S 5S"), [DRAW] * 4)
    assert [format_cards(p.waste) for p in along] == ["", "2S 3S 4S", "2S 3S 4S 5S", "", "2S 3S 4S"]


@pytest.mark.parametrize("move", ["t2>t1", "d"])
def test_a_whole_spider_run_leaves_and_turns_the_card_beneath(move):
    run = "5S | KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"
    position = table(SPIDER[2], run, *["AH"] * 9, stock="AH " * 10)
    after = apply_line(SPIDER[2], position, parse_line(move))
    assert (after.columns[0], after.face_down[0], after.foundations[1]) == (
        parse_cards("5S"),
        0,
        13,
    )


@pytest.mark.parametrize("record", WINS, ids=lambda record: record.rules.key)
def test_known_wins_replay_and_are_never_called_stuck(record):
    positions = list(positions_along(record.rules, record.rules.opening(record.deck), record.moves))
    assert positions[-1].won
    assert not any(record.rules.is_stuck(seen_by_player(position)) for position in positions)


def test_a_declaration_that_cannot_be_dealt_is_refused():
    with pytest.raises(ValueError, match="with a stock for the rest"):
        replace(K1, stock=None)


def test_the_documented_example_is_a_whole_game():
    page = (Path(__file__).parents[2] / "docs" / "extending.md").read_text("utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    rules = names["BAKERS_GAME"]
    deal = seeded_deal(rules)
    assert apply_line(rules, rules.opening(deal.deck), deal.solution).won
    screen = rules_screen(rules, example_of(rules), Preference.GUIDES)
    assert "Build down **in suit**" in screen.body[0]
    assert table_png(screen.picture.draw).startswith(b"\x89PNG")
