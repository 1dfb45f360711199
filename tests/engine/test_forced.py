"""These tests cover forced steps, the verdict on a table with nothing to press, and green."""

from random import Random

import pytest

from engine.assists import standouts
from engine.deals import random_deal
from engine.forced import Impasse, forced_line, impasse
from engine.games import CAST_OUT_NINES, FREECELL, KLONDIKE, PYRAMID, SPIDER, TRIPEAKS, VARIANTS
from engine.moves import DRAW, format_line, parse_line, parse_move, takes_back
from engine.piles import worthwhile_moves
from engine.play import apply, apply_line, positions_along
from engine.position import seen_by_player
from engine.solver.solve import solve
from tests.support.samples import WINS, steps, table

K1, K3, NINES, S2 = KLONDIKE[1], KLONDIKE[3], CAST_OUT_NINES, SPIDER[2]
BLOCKED = ("5D | QS", "5H | QC", "6D | 2S", "6H | 2C")


@pytest.mark.parametrize(
    ("rules", "position", "line"),
    [
        (K1, table(K1, *BLOCKED, stock="9S 9C JH 8S", seen=False), "d d d"),
        (K1, table(K1, *BLOCKED, stock="9S AS 9C JH 8S", seen=False), "d d w>f1 t3>f1 d d"),
        (K1, table(K1, *BLOCKED, stock="9S 9C", seen=False), "d d"),
        (K1, table(K1, *BLOCKED, stock="9S 9C"), ""),
        (K1, table(K1, "5D | QS", stock="9S JH"), "d d w>t1"),
        (K1, table(K1, "5D | QS", stock="9S JH JD"), "d d"),
        (K1, table(K1, "4D | 8H 7C", "4H | 8D"), ""),
        (NINES, table(NINES, *["4S"] * 7, stock="KH KD 3S 5D"), "d d d"),
        (NINES, table(NINES, *["4S"] * 7, stock="KH KD"), "d d"),
        (NINES, table(NINES, *["4S"] * 6, stock="KH KD"), "d"),
        (S2, table(S2, *["AS | KH"] * 10, stock="2S " * 9 + "AH" + " 5S" * 10), "d"),
        (S2, table(S2, "KH QH", "", *["KH"] * 8, stock="2S " * 10), ""),
        (FREECELL, table(FREECELL, "5S AS", "9H 9C"), "t1>f1"),
    ],
)
def test_forced_steps_end_at_the_next_decision(rules, position, line):
    assert format_line(forced_line(rules, position)) == line


def test_finish_for_me_is_left_to_its_button_unless_it_is_asked_for():
    position = table(K1, "KS", stock="QS JS", home=(10, 13, 13, 13))
    assert forced_line(K1, position) == ()
    assert apply_line(K1, position, forced_line(K1, position, finishes=True)).won


def test_no_draw_is_forced_past_a_card_that_a_take_back_would_let_play():
    """Drawn in threes, 2♥ never comes up again, and only 3♤ from home can hold it."""
    position = table(K3, "9D | 4H", waste="2H", stock="9S 9C 8S", home=(3, 0, 0, 0), seen=False)
    assert forced_line(K3, position) == ()
    assert forced_line(K1, position)[0] == DRAW


def test_a_card_that_was_brought_back_is_not_forced_home_again():
    position = apply(K1, table(K1, "9D | 4H", home=(3, 0, 0, 0)), parse_move("f1>t1"))
    assert forced_line(K1, position) == ()


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_after_any_press_there_is_a_card_to_move_or_a_verdict(rules):
    for random in map(Random, range(3)):
        position = random_deal(rules, random).start(rules)
        for _ in range(40):
            position = apply_line(rules, position, forced_line(rules, position))
            seen = seen_by_player(position)
            moves = [move for move in worthwhile_moves(rules, seen) if not takes_back(move)]
            if not moves:
                assert position.won or impasse(rules, seen) or rules.draw_may_cost(seen)
                break
            position = apply(rules, position, random.choice(moves + [DRAW] * rules.can_draw(seen)))


@pytest.mark.parametrize("rules", [K1, K3, TRIPEAKS, PYRAMID], ids=lambda rules: rules.key)
def test_forced_steps_leave_a_game_winnable(rules):
    record = next(record for record in WINS if record.rules is rules)
    along = positions_along(rules, rules.opening(record.deck), record.moves)
    ends = {apply_line(rules, p, line) for p in along if (line := forced_line(rules, p))}
    assert ends
    assert all(end.won or solve(rules, end, steps(2000)).moves for end in sorted(ends)[::4])


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (table(K1, *BLOCKED, stock="9S 9C"), Impasse.NO_MOVE),
        (table(K1, *BLOCKED, stock="9S 9C", seen=False), None),
        (table(K1, *BLOCKED, stock="9S JH"), None),
        (table(K1, "4D | 8H 7C", "4H | 8D", "KS"), Impasse.NO_HELP),
        (table(K1, "9D | 4H", "9H | 2H", home=(3, 0, 0, 0)), Impasse.ONLY_TAKE_BACKS),
        (table(K1, "9D | 4H", "9H | 2H", stock="9S", home=(3, 0, 0, 0)), Impasse.ONLY_TAKE_BACKS),
        (table(K1, "9D | 4H", home=(3, 0, 0, 0)), Impasse.NO_HELP),
    ],
)
def test_an_impasse_tells_no_move_from_no_help(position, expected):
    assert impasse(K1, seen_by_player(position)) is expected


@pytest.mark.parametrize(
    ("position", "green"),
    [
        (table(K1, "9D | AS", "9H | AH"), []),
        (table(K1, "9D | AS", "9H | AH", "4D | 8H 7C", "4H | 8D"), ["t1>f1", "t2>f2"]),
        (table(K1, "9D | 7S", "8H"), ["t1>t2"]),
        (table(K1, "4D | 8H 7C", "4H | 8D"), []),
        (table(K1, "4D | 8H", stock="7C AS"), ["d d w>f1"]),
    ],
)
def test_green_marks_only_what_is_better_than_another_card(position, green):
    assert standouts(K1, seen_by_player(position)) == set(map(parse_line, green))
