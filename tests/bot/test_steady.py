"""A second tap does no harm, and a table says how its game stands."""

from itertools import pairwise
from random import Random

import pytest
from discord import ButtonStyle
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.choice import line_of, parse_choice
from bot.model.scene import Event, Note, Scene
from bot.text.language import language, languages
from cogs.common.controls import Action
from cogs.common.parts import Button, Menu, Row
from cogs.table.buttons import play_controls
from cogs.table.status import status_text
from engine.deals import random_deal
from engine.forced import Impasse, forced_line, impasse
from engine.games import CAST_OUT_NINES, KLONDIKE, PYRAMID, SPIDER, TRIPEAKS, VARIANTS
from engine.message import _
from engine.play import apply_line, positions_along
from engine.position import seen_by_player
from render.text import steady_text
from tests.support.phone import ROW_WIDTH, line_width
from tests.support.rigged import KLONDIKE_DEAD, KLONDIKE_EASY
from tests.support.samples import table as position_of
from tests.support.samples import winning_deal
from tests.support.views import table_of
from tests.support.winning import play_on, win

HARMLESS = {Action.MOVE, Action.MENU, Action.SKIP, Action.UNDO, Action.REDO, Action.HINT}
HARMLESS |= {Action.RULES, Action.LIVE_TABLE, Action.PANEL}
SECOND_WIND = Button("Second wind", None)


def rows_of(table, **how):
    """Each row is a list of its controls."""
    parts = play_controls(table, **how)
    return [p.parts if isinstance(p, Row) else [p] for p in parts if isinstance(p, Row | Menu)]


def whole_game(rules, random):
    """Yield the rows of each table, pressing cards at random until the game is won or lost."""
    position, visited = random_deal(rules, random).start(rules), set()
    while not position.won:
        visited.add(position.layout)
        verdict = impasse(rules, seen := seen_by_player(position))
        yield verdict, (rows := rows_of(table_of(rules, position, verdict, depth=1)))
        buttons = [each for row in rows for each in row if isinstance(each, Button)]
        moves = [b.control.argument for b in buttons if b.control.action is Action.MOVE]
        lines = filter(None, (line_of(rules, seen, parse_choice(move)) for move in moves))
        pressed = [apply_line(rules, position, line) for line in lines]
        ends = [apply_line(rules, each, forced_line(rules, each)) for each in pressed]
        if verdict or not (fresh := [end for end in ends if end.layout not in visited]):
            return
        position = random.choice(fresh)


@pytest.mark.parametrize(
    "rules", [KLONDIKE[3], TRIPEAKS, PYRAMID, CAST_OUT_NINES], ids=lambda rules: rules.key
)
def test_through_whole_games_nothing_final_appears_in_a_row_that_played_a_move(rules):
    impasses = []

    @settings(max_examples=4)
    @given(st.integers(0, 10**6))
    def hold(seed):
        verdicts, tables = zip(*whole_game(rules, Random(seed)), strict=True)
        impasses.extend(filter(None, verdicts))
        assert {len(rows) for rows in tables} == {4}
        for before, after in pairwise(tables):
            for was, now in zip(before, after, strict=True):
                if any(each.control.action is Action.MOVE for each in was):
                    live = (each for each in now if not getattr(each, "disabled", False))
                    assert {each.control.action for each in live} <= HARMLESS

    hold()
    assert impasses


async def test_redo_keeps_its_place_through_a_run_of_redos(world):
    table = await world.slash(world.ann, "new", suits=1, deal="banana")
    for _press in range(8):
        await table.choose(next(iter(table.options)))
    await table.press(*["Undo"] * 8)
    for _press in range(8):
        assert table.rows[1][0] == "Redo"
        await table.press("Redo")
    assert table.rows[1][0] == "Redo"
    assert table.buttons["Redo"]["disabled"]


def test_spider_says_why_draw_is_grey_and_that_the_menu_has_more():
    columns = ("", *(f"KH | {rank}S" for rank in "A3579JK35"))
    table = table_of(SPIDER[4], position_of(SPIDER[4], *columns, stock="2C " * 10))
    *cards, _standing, [menu] = rows_of(table)
    assert menu.placeholder == f"{9 - sum(map(len, cards))} more cards can move…"
    assert status_text(table).endswith("Fill every space, and then you can draw.")


def test_cards_as_good_as_each_other_are_not_green():
    rules = KLONDIKE[1]
    for columns, green in ((("2D | AS", "2H | AC"), []), (("2D | AS", "9C", "8H"), ["A♤"])):
        [cards, *_] = rows_of(table_of(rules, position_of(rules, *columns)))
        assert len(cards) == 2
        assert [card.label for card in cards if card.style is ButtonStyle.success] == green


def test_where_only_a_take_back_is_left_the_table_says_so_and_offers_the_ways_out():
    rules = KLONDIKE[1]
    position = position_of(rules, "9D | 4H", "3C | 2H", home=(3, 0, 0, 0))
    verdict = impasse(rules, seen_by_player(position))
    assert verdict is Impasse.ONLY_TAKE_BACKS
    table = table_of(rules, position, verdict, depth=1, scene=Scene(Note(Event.TURNED_WASTE)))
    assert "**Only a card from home can move.**" in status_text(table)
    _menu, *rows = rows_of(table, ways_out=[SECOND_WIND])
    take_backs, _standing, ways_out = ([button.label for button in row] for row in rows)
    assert take_backs == ["3♤ ↓"]
    assert ways_out == ["Second wind", "Go back", "Review", "New game"]


async def test_a_ranked_table_shows_how_it_stands_and_this_weeks_time_to_beat(world):
    await win(world, world.bob, 250)
    table, line = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    assert "**0 of 52 home** · to beat this week: 4:10" in table.text
    await table.play(line[:1])
    assert "A press votes" in table.text
    await play_on(world, world.ann, await table.game(), moves=6)
    assert "**3 of 52 home** · to beat this week: 4:10" in table.text
    assert "A press votes" not in table.text
    assert "to beat" not in (await world.slash(world.ann, "new", draw=1, deal="banana")).text
    world.advance_clock(7 * 24 * 3600)
    await table.play(line[6:7])
    assert "to beat" not in table.text


async def test_after_a_dead_end_the_new_game_is_the_one_to_resume(world):
    table, _ = await world.deal(world.ann, KLONDIKE[3], KLONDIKE_DEAD)
    dead = await (await table.press("Skip")).game()
    await table.press("New game")
    assert (await (await world.slash(world.ann, "resume")).game()).id != dead.id


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_in_text_mode_a_game_keeps_its_height_on_a_phone_in_every_language(rules):
    deal = winning_deal(rules)
    along = list(positions_along(rules, deal.start(rules), deal.solution))[::7]
    texts = [steady_text(rules, seen_by_player(at), say) for at in along for say in languages()]
    assert len({text.count("\n") for text in texts}) == 1
    assert max(map(line_width, set("\n".join(texts).split("\n")))) <= ROW_WIDTH


def test_a_dead_end_where_a_run_can_still_shift_says_that_no_move_helps():
    rules = KLONDIKE[1]
    position = position_of(rules, "2D | 9S 8H", "3D | 9C")
    table = table_of(rules, position, impasse(rules, seen_by_player(position)))
    assert "**No move helps.**" in status_text(table)
    assert rows_of(table)[0][0].options


def test_in_german_skip_is_not_the_opposite_of_undo():
    assert [language("de")(_(label)) for label in ("Skip", "Undo")] == ["Spulen", "Zurück"]
