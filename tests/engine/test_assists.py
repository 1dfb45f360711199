"""These tests cover taps, Skip, safe moves, Finish for me, and dead ends."""

from functools import partial
from random import Random

import pytest

from engine import assists
from engine.building import progress
from engine.building.progress import Route, first_progress, shortest_route
from engine.deals import deal_from_code, random_deal
from engine.families import advise
from engine.games import CAST_OUT_NINES, DEUCES, FREECELL, KLONDIKE, PYRAMID, SPIDER, TRIPEAKS
from engine.legal import legal_moves
from engine.message import Message, words_of
from engine.moves import CELLS, COLUMNS, DRAW, format_line, parse_line, parse_move
from engine.play import IllegalMove, apply, apply_line, positions_along
from engine.position import seen_by_player
from engine.solver.solve import solve
from tests.support.samples import WINS, hard_position, steps, table

K1, K3, NINES, S2 = KLONDIKE[1], KLONDIKE[3], CAST_OUT_NINES, SPIDER[2]
BLOCKED = ("5D | QS", "5H | QC", "6D | 2S", "6H | 2C")


@pytest.mark.parametrize(
    ("rules", "position", "move"),
    [
        (K1, table(K1, "2S", "3H", home=(1, 0, 0, 0)), "t1>f1"),
        (K1, table(K1, "2D | 8H 7C", "8D", "9S"), "t1>t3x2"),
        (K1, table(K1, "8H 7C", "8D"), "t1>t2"),
        (FREECELL, table(FREECELL, "2D 7C"), "t1>c1"),
        (FREECELL, table(FREECELL, "2D 8H 7C"), "t1>t2x2"),
        (FREECELL, table(FREECELL, "2D 7C", "8H"), "t1>t2"),
        (S2, table(S2, "2H | 7S", "8H", "8S"), "t1>t3"),
    ],
)
def test_a_tap_picks_the_best_place(rules, position, move):
    assert str(assists.tap(rules, seen_by_player(position), COLUMNS[0])) == move


@pytest.mark.parametrize("rules", [K1, TRIPEAKS, PYRAMID], ids=lambda rules: rules.key)
def test_a_tap_on_a_pile_that_the_game_lacks_is_refused_in_any_language(rules):
    with pytest.raises(IllegalMove, match="has no pile c1") as refusal:
        assists.tap(rules, seen_by_player(rules.any_opening), CELLS[0])
    assert isinstance(words_of(refusal.value), Message)


def test_a_tap_does_not_slide_a_king_between_spaces():
    with pytest.raises(IllegalMove, match="K♥ already heads a column"):
        assists.tap(K1, seen_by_player(table(K1, "KH QS")), COLUMNS[0])


@pytest.mark.parametrize(
    ("position", "draws"),
    [
        (table(K1, *BLOCKED, stock="9S 9C JH 8S"), 3),
        (table(K1, *BLOCKED, stock="9S", waste="JH 9C"), 3),
        (table(K1, *BLOCKED, stock="9S 9C 8S"), 4),
        (table(K1, *BLOCKED, stock="9S 9C", waste="8S"), 4),
    ],
)
def test_skip_stops_at_a_playable_card_or_after_one_lap(position, draws):
    assert len(K1.skip(position)) == draws


@pytest.mark.parametrize(
    ("rules", "position", "sent"),
    [
        (K1, table(K1, "3S", "2S", "AS"), "t3>f1 t2>f1"),
        (K1, table(K1, "3S", home=(2, 2, 1, 0)), ""),
        (K1, table(K1, "3S", home=(2, 2, 2, 0)), "t1>f1"),
        (K1, table(K1, "4S", home=(3, 3, 3, 1)), ""),
        (K1, table(K1, "4S", home=(3, 3, 3, 2)), "t1>f1"),
        (K1, table(K1, waste="AS"), "w>f1"),
        (K3, table(K3, waste="AS"), ""),
        (NINES, table(NINES, "TS", home=(1,) + (0,) * 7), ""),
        (NINES, table(NINES, "TS", "9S", home=(1,) + (0,) * 7), "t2>f5 t1>f1"),
    ],
)
def test_autoplay_takes_only_cards_that_cannot_be_needed(rules, position, sent):
    assert format_line(assists.autoplay(rules, position)) == sent


def test_autoplay_keeps_a_card_that_must_hold_one_brought_back():
    """Only 4♤, back on 5♥, can take the 3♦ off the Two beneath it."""
    position = table(K1, "2D | 3D", "QS | 5H", home=(4, 4, 1, 4))
    assert assists.autoplay(K1, position) == ()
    assert apply_line(K1, position, parse_line("f1>t2 t1>t2 t1>f3")).foundations[2] == 2
    assert K1.is_stuck(apply(K1, position, parse_move("t2>f2")))


@pytest.mark.parametrize("record", WINS[::3], ids=lambda record: record.rules.key)
def test_autoplay_leaves_a_won_game_winnable(record):
    rules = record.rules
    late = list(positions_along(rules, rules.opening(record.deck), record.moves))[-60::12]
    for position in late:
        after = apply_line(rules, position, assists.autoplay(rules, position))
        assert after.won or solve(rules, after, steps(2000)).moves


def test_green_taps_do_not_shuttle_a_card_between_two_that_can_go_home():
    position, visited = deal_from_code(DEUCES, "fr6k-vqnh-cgwg-a9v8").start(DEUCES), set()
    while ranked := assists.ranked_moves(DEUCES, seen_by_player(position)):
        assert position not in visited
        visited.add(position)
        green = [move for move, useful in ranked if useful]
        if not green and not position.stock:
            break
        first = min(green, key=lambda move: move.source, default=DRAW)
        position = apply(DEUCES, position, first)
    assert not position.stock


def test_no_tap_strands_the_stock_while_it_has_another_move():
    rules, position = hard_position("strands-next")
    seen, stranding = seen_by_player(position), parse_move("t4>t9x3")
    assert assists.ranked_moves(rules, seen)[-1] == (stranding, False)
    assert assists.tap(rules, seen, stranding.source) != stranding


@pytest.mark.parametrize(
    "name", ["stranded", "stranded-later", "shuttle-out", "shuttle-back", "past-the-limit"]
)
def test_a_spider_dead_end_is_announced_and_stays_so_after_any_move(name):
    rules, position = hard_position(name)
    afterwards = [apply(rules, position, move) for move in legal_moves(rules, position)]
    assert afterwards
    assert all(rules.is_stuck(seen_by_player(p)) for p in (position, *afterwards))
    assert advise(rules, seen_by_player(position)) is None


def test_a_spider_run_that_can_be_completed_is_no_dead_end():
    """Every move here only shifts a card from one fitting card to another."""
    run = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S"
    assert not S2.is_stuck(table(S2, run, "KH | 3H 2S AS", *["KH"] * 8))
    assert S2.is_stuck(table(S2, run, "KH | 3H 2S", *["KH"] * 8))


def test_autoplay_leaves_a_card_that_was_brought_back():
    position = apply(K1, table(K1, "3H", "AD", home=(2, 0, 0, 0)), parse_move("f1>t1"))
    assert format_line(assists.autoplay(K1, position)) == "t2>f3"


def test_finish_is_offered_only_when_it_is_sure():
    home = (11, 13, 13, 13)
    assert len(FREECELL.finishing_line(table(FREECELL, "KS QS", home=home))) == 2
    assert FREECELL.finishing_line(table(FREECELL, "QS KS", home=home)) is None
    assert K1.finishing_line(table(K1, "KS | QS", home=home)) is None


@pytest.mark.parametrize(
    ("rules", "position", "stuck"),
    [
        (K1, table(K1, *BLOCKED, stock="9S 9C"), True),
        (K1, table(K1, *BLOCKED, stock="9S 9C", seen=False), False),
        (K1, table(K1, *BLOCKED, stock="9S JH 9C"), False),
        (K3, table(K3, *BLOCKED, stock="9S JH 9C"), True),
        (K1, table(K1, "4D | 8H 7C", "4H | 8D", "KS"), True),  # A run can only hop.
        (K1, table(K1, "4D | 8H 7C", "4S | 8D", home=(0, 7, 0, 0)), False),  # The hop frees 8♥.
        (K1, table(K1, "9D | 4H", "9H | 2H", home=(3, 0, 0, 0)), False),  # 3♤ must come back.
        (NINES, table(NINES, *["4S"] * 7, waste="KH"), True),
        (NINES, table(NINES, *["4S"] * 7, stock="KH"), False),
        (FREECELL, table(FREECELL, *["AS KH"] * 8, cells=["5S"] * 4), True),
        (FREECELL, table(FREECELL, *["AS KH"] * 8, cells=["5S"] * 3), False),
        (S2, table(S2, *["AS | KH"] * 10), True),
    ],
)
def test_no_moves_left_means_that_nothing_can_progress(rules, position, stuck):
    assert rules.is_stuck(seen_by_player(position)) == stuck


def test_turning_a_card_is_progress_even_if_it_is_known_to_fit_the_one_above():
    """`replay` judges positions with their face-down cards left in."""
    assert not K1.is_stuck(table(K1, "9D | 4H", "3C | 2H", home=(3, 0, 0, 0)))


def test_no_moves_left_is_seen_through_thousands_of_idle_rearrangements():
    columns = ("KD QS JH TC 9D 8C 7H 6S 5H 4C", "8H", "KH QC JD TS")
    columns += ("QD JS TD 9C 8D 7S 6H 5C 4H 3C", "2C", "AC 3H 4S | 6C", "7D 7C 8S 9H | 5S")
    seen = seen_by_player(table(K3, *columns, stock="TH 6D 9S", home=(3, 2, 5, 0)))
    assert shortest_route(K3, seen) == Route(None, exhausted=False)
    assert K3.is_stuck(seen)


@pytest.mark.parametrize("rules", [K1, K3, NINES, S2], ids=lambda rules: rules.key)
def test_the_quick_proof_of_a_deadlock_never_contradicts_the_search(rules, monkeypatch):
    search = partial(shortest_route, limit=200)
    monkeypatch.setattr(progress, "shortest_route", search)
    dead = 0
    for random in map(Random, range(16)):
        position, searches = rules.opening(random_deal(rules, random).deck), 0
        for _ in range(250):
            if rules.is_stuck(position):
                assert search(rules, position).moves is None
                dead += 1
                break
            searches += not rules.plainly_progresses(position)
            line = first_progress(rules, position) or [random.choice(legal_moves(rules, position))]
            if (position := apply_line(rules, position, line)).won or searches > 12:
                break
    assert dead


def test_splitting_a_spider_run_can_be_the_way_on():
    """The only way to draw is to fill the empty column, and the hint must not rejoin the run."""
    position = table(S2, "KH QH", "", *["KH"] * 8, stock="2S " * 10)
    seen = seen_by_player(position)
    assert not S2.is_stuck(seen)
    [fill] = advise(S2, seen).line
    assert str(fill) == "t1>t2"
    assert advise(S2, seen_by_player(apply(S2, position, fill))).line == (DRAW,)
