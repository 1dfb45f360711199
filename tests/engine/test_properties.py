"""These properties must hold in every position of every game."""

from functools import cache
from itertools import product
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.game import view_of
from bot.model.view import Options, TableView
from bot.storage.codec import decode_position, encode_position
from cogs.table.menu import move_options
from engine import assists
from engine.building.hints import advise as building_hint
from engine.building.move_ranking import is_progress
from engine.families import advise
from engine.forced import forced_line
from engine.games import VARIANTS
from engine.legal import legal_moves
from engine.moves import (
    CELLS,
    COLUMNS,
    DISCARDS,
    DRAW,
    FOUNDATIONS,
    UPCARD,
    WASTE,
    Move,
    parse_move,
)
from engine.piles import cards_in
from engine.play import IllegalMove, apply, apply_line
from engine.position import seen_by_player
from render.table import Frame, draw_table
from render.text import alt_text, table_text
from tests.support.samples import BUILDING, wander
from tests.support.views import game_at

pytestmark = pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
walks = given(seed=st.integers(0, 10**6), length=st.integers(0, 200))
PILES = (WASTE, UPCARD, DISCARDS, *COLUMNS[:29], *CELLS, *FOUNDATIONS)


def every_card(rules, position):
    return sorted(b"".join(cards_in(rules, position, pile) for pile in rules.piles))


def game_view(rules, position):
    return view_of(game_at(rules, position, guild_id=None), now=0)


def reshuffle_unseen(position):
    stock = b"" if position.stock_seen else position.stock
    columns = list(zip(position.columns, position.face_down, strict=True))
    unseen = list(stock + b"".join(column[:down] for column, down in columns))
    Random(0).shuffle(unseen)
    dealt = tuple(
        bytes(unseen.pop() for _ in range(down)) + column[down:] for column, down in columns
    )
    return position._replace(columns=dealt, stock=bytes(unseen) or position.stock)


@walks
def test_moves_storage_and_assists_hold_in_any_position(rules, seed, length):
    position = wander(rules, seed, length)
    assert decode_position(rules, encode_position(position)) == position
    assert_listed_moves_conserve_the_cards_and_all_others_are_refused(rules, position)
    assert_the_assists_play_legal_moves_and_the_menu_fits(rules, position)


def assert_listed_moves_conserve_the_cards_and_all_others_are_refused(rules, position):
    listed, pack = legal_moves(rules, position), sorted(rules.pack)
    for move in listed:
        assert every_card(rules, apply(rules, position, move)) == pack
        assert parse_move(str(move)) == move
    piles = [pile for pile in PILES if pile in rules.piles]
    columns = COLUMNS[: len(position.columns)]
    candidates = [DRAW, *map(Move._make, product(piles, piles, [1]))]
    for source, cards, down in zip(columns, position.columns, position.face_down, strict=True):
        sizes = range(2, len(cards) - down + 2)
        candidates += map(Move._make, product([source], columns, sizes if not rules.places else ()))
    assert len(listed) == len(set(listed))
    assert either_way(rules, listed) == {
        m for m in candidates if not rules.why_illegal(position, m)
    }


def either_way(rules, moves):
    """Either card of a pair may be laid on the other."""
    return {*moves, *(Move(*pair[::-1]) for move in moves if len(pair := rules.lifts(move)) == 2)}


def test_absent_piles_and_oversized_runs_are_refused(rules):
    position = wander(rules, 0, 60)
    moves = map(
        Move._make,
        [*product(PILES, PILES, [1]), *product(COLUMNS[:12], COLUMNS[:12], range(2, 14))],
    )
    allowed = {move for move in moves if not rules.why_illegal(position, move)}
    assert allowed == either_way(rules, legal_moves(rules, position)) - {DRAW}


@pytest.fixture(scope="module")
def _each_table_is_planned_once():
    """A second plan is made only if the planner is given something different."""
    with patch.object(building_hint, "advise", cache(building_hint.advise)):
        yield


@pytest.mark.usefixtures("_each_table_is_planned_once")
@walks
def test_unseen_cards_change_nothing_that_is_shown_even_if_they_are_left_in(rules, seed, length):
    def shown(position):
        refusals = [rules.why_illegal(position, Move(pile, COLUMNS[0], 3)) for pile in COLUMNS[:12]]
        words = table_text(rules, position), alt_text(rules, position), refusals
        plays = assists.ranked_moves(rules, position), rules.stock_plays(position)
        plays += assists.standouts(rules, position), forced_line(rules, position)[:1]
        return draw_table(Frame(rules, position)).tobytes(), words, plays, advise(rules, position)

    position = wander(rules, seed, length // 8)
    if (reshuffled := reshuffle_unseen(position)) != position:
        assert game_view(rules, position) == game_view(rules, reshuffled)
        assert shown(position) == shown(reshuffled)


def assert_the_assists_play_legal_moves_and_the_menu_fits(rules, position):
    seen = seen_by_player(position)
    legal = legal_moves(rules, position)
    for pile in (*rules.open_piles(seen), COLUMNS[0], *CELLS[:1], *FOUNDATIONS):
        try:
            move = assists.tap(rules, seen, pile)
        except IllegalMove as reason:
            assert str(reason)  # noqa: PT017
        else:
            assert pile in rules.lifts(move)
            assert move in legal
    sent = assists.autoplay(rules, position)
    assert apply_line(rules, position, sent).cards_home == position.cards_home + len(sent)
    for _card, line, _useful in (plays := rules.stock_plays(seen)):
        after = apply_line(rules, position, line)
        assert len(after.stock + after.waste) == len(position.stock + position.waste) - 1
    options = Options(assists.ranked_moves(rules, seen), stock_plays=plays)
    table = TableView(game_view(rules, position), options)
    assert len(move_options(table, 0)) <= 25


@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_useful_moves_leads_in_a_circle(rules, seed):
    random, position = Random(seed), wander(rules, seed, 0)
    for _ in range(120):
        if rules.key in BUILDING:  # No move of a clearing game can be taken back.
            assert_no_useful_circle(rules, position)
        ranked = assists.ranked_moves(rules, seen_by_player(position))
        if moves := [move for move, useful in ranked if useful] or [move for move, _ in ranked]:
            position = apply(rules, position, random.choice(moves))


def assert_no_useful_circle(rules, position, path=()):
    """Progress cannot be undone, so a circle would be made of the other useful moves."""
    assert position not in path
    for move, useful in assists.ranked_moves(rules, seen_by_player(position)):
        if useful and len(path) < 3 and not is_progress(rules, position, move):
            assert_no_useful_circle(rules, apply(rules, position, move), (*path, position))
