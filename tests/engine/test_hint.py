"""These tests cover Hint's choices and reasons. `test_properties.py` shows that it never peeks."""

from functools import cache
from itertools import count, islice
from random import Random

import pytest

from engine.advice import Why, explain
from engine.assists import standouts
from engine.building.hints import from_solver
from engine.building.hints.klondike import plan_to_uncover
from engine.building.move_ranking import Effect
from engine.families import advise, solver_for
from engine.games import CAST_OUT_NINES, FREECELL, KLONDIKE, VARIANTS
from engine.moves import COLUMNS, DRAW, Area, format_line, parse_move
from engine.play import apply_line
from engine.position import seen_by_player
from tests.support.samples import hard_position, table, wander

K1, K3 = KLONDIKE[1], KLONDIKE[3]


def follow(rules, position, single_moves=0):
    """List each position that following Hint passes through, with the advice given there.

    The first hints can be played a move at a time: the advice may change as the stock goes round.
    """
    visited = {}
    while position not in visited:
        visited[position] = advice = advise(rules, seen_by_player(position))
        if advice is None:
            return list(visited.items())
        line = advice.line[:1] if len(visited) < single_moves else advice.line
        position = apply_line(rules, position, line)
    raise AssertionError("The hints go in a circle.")


def wins(rules, position):
    return follow(rules, position)[-1][0].won


@pytest.mark.parametrize("name", ["strands-next", "freecell-13"])
def test_hint_wins_from_where_the_obvious_move_loses(name):
    assert wins(*hard_position(name))


def test_hint_keeps_the_win_where_the_solver_cannot_be_followed(monkeypatch):
    monkeypatch.setattr(from_solver, "DETOUR_LIMIT", 0)
    rules, position = hard_position("freecell-13")
    for _ in range(7):
        position = apply_line(rules, position, [from_solver.winning_move(rules, position)])
    monkeypatch.undo()
    assert wins(rules, position)


@pytest.mark.long
@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_hints_never_repeat_last_while_there_is_a_way_on_and_give_true_reasons(rules, monkeypatch):
    plan_at = cache(plan_to_uncover)  # The test then sees a hint's plan without paying again.
    monkeypatch.setattr("engine.building.hints.advise.plan_to_uncover", plan_at)
    starts = wander(rules, 0, 0), wander(rules, 1, 40)
    games = [follow(rules, start, single_moves=40) for start in starts]
    ends = [end for *_, (end, _advice) in games]
    assert all(end.won or rules.is_stuck(seen_by_player(end)) for end in ends)
    if rules is FREECELL:
        assert ends[0].won
    if rules in (K1, K3):
        assert any(end.won for end in ends)
        assert_klondikes_reasons_are_true(rules, games, plan_at)


def assert_klondikes_reasons_are_true(rules, games, plan_at):
    for position, advice in (step for game in games for step in game[:-1]):
        *draws, move = advice.line
        assert set(draws) <= {DRAW}
        assert not draws or position.stock_seen or not position.stock
        if advice.why is Why.TURNS:
            assert Effect(rules, position, move).turns_a_card
            assert advice.pile == move.source
        if advice.why is Why.DIGS:
            end = apply_line(rules, position, plan_at(rules, seen_by_player(position)))
            assert end.face_down[advice.pile.slot] == position.face_down[advice.pile.slot] - 1
        if position.all_showing:
            assert rules.finishing_line(position)


def test_hint_takes_a_card_back_when_that_is_the_way_on():
    position = table(K1, "9D | 4H", "9H | 2H", home=(3, 0, 0, 0))
    (_, back), (_, onward), *_ = follow(K1, position)
    assert back.line[0].source.area is Area.FOUNDATION
    assert (format_line(onward.line), onward.pile) == ("t2>t1", COLUMNS[1])
    assert explain(onward.why, onward.pile) == "turns a card in column 2"


def test_hint_looks_through_the_stock_before_it_plans():
    position = table(K3, "9D | 4H", waste="3S", stock="2C 5D", seen=False)
    assert advise(K3, seen_by_player(position)) == ((DRAW,), Why.SKIP, None)


def test_hint_wins_built_deals_of_cast_out_nines_that_the_careless_player_loses():
    rules, random = CAST_OUT_NINES, Random(0)
    solver = solver_for(rules)
    deals = filter(None, (solver.build_deal(random) for _ in count()))
    starts = (deal.start(rules) for deal in deals)
    lost = (start for start in starts if not solver.play_fallibly(start, random).won)
    assert sum(wins(rules, start) for start in islice(lost, 3)) >= 2


@pytest.mark.parametrize(
    ("waste", "is_wise"), [("2C 8H", False), ("2C JH", True), ("9C 8H", True), ("3S 8H", True)]
)
def test_the_last_space_is_for_a_card_that_is_wanted_soon_or_covers_a_play(waste, is_wise):
    rules = CAST_OUT_NINES
    seen = seen_by_player(
        table(rules, "4S", "6S", "2D", "4D", "6D", "6C", stock="KH " * 80, waste=waste)
    )
    fill = (parse_move("w>t7"),)
    assert (fill in standouts(rules, seen)) == is_wise
    if not is_wise:
        assert advise(rules, seen) == ((DRAW,), Why.KEEPS_SPACE, None)
