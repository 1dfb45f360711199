"""The buttons are the cards that can move, in a table that keeps its height."""

import pytest
from discord import ButtonStyle
from hypothesis import given
from hypothesis import strategies as st

from bot.contests.daily.model import DAILY
from bot.model.choice import line_of, parse_choice
from bot.model.offers import movable_cards
from bot.model.scene import Scene
from bot.model.terms import Preference
from bot.model.view import Options
from cogs.common.controls import Action
from cogs.common.parts import Menu, Row
from cogs.table.buttons import play_controls
from cogs.table.spectator import spectator_screen
from engine.cards import label
from engine.games import BUSY_ACES, DEUCES, KLONDIKE, SPIDER, VARIANTS
from engine.legal import legal_moves
from engine.moves import DRAW
from tests.support.phone import ROW_WIDTH, row_width
from tests.support.rigged import KLONDIKE_DEAD, KLONDIKE_EASY, rigged
from tests.support.samples import table as position_of
from tests.support.samples import wander
from tests.support.views import table_of

GREEN, BLUE = ButtonStyle.success, ButtonStyle.primary
DEAL = rigged(KLONDIKE[1], tops="AS 7H 8C KD 5C 5S 9C", stock="2S QH JH 8H")
positions = st.tuples(
    st.sampled_from(list(VARIANTS.values())), st.integers(0, 999), st.integers(0, 90)
)


def table_at(rules, seed, moves, **facts):
    return table_of(rules, wander(rules, seed, moves), **facts)


@given(positions, st.booleans(), st.integers(0, 1))
def test_a_game_has_as_many_rows_at_every_move_and_each_fits_a_phone(position, guides, redos):
    rules, settings = position[0], Preference(int(guides))
    parts = list(play_controls(table_at(*position, preferences=settings, redos=redos)))
    rows = [part for part in parts if isinstance(part, Row | Menu)]
    assert len(rows) == (4 if guides and not rules.cells else 5)
    labels = [[button.label for button in row.parts] for row in rows[:-1]]
    assert labels[-1] == ["Draw", "Undo", "Hint", "More"][not rules.stock :]
    assert len(labels[-2]) > 1
    assert not redos or "Redo" in labels[-2][:2]
    assert max(map(row_width, labels)) <= ROW_WIDTH


@given(positions)
def test_every_live_card_button_plays_its_own_card_and_no_two_read_alike(position):
    table = table_at(*position)
    rows = [part for part in play_controls(table) if isinstance(part, Row)]
    buttons = [b for row in rows[:-1] for b in row.parts if b.control.action is Action.MOVE]
    cards = {str(card.choice): card for card in movable_cards(table)}
    shown = [cards[button.control.argument] for button in buttons]
    assert bool(buttons) == bool(cards)
    assert shown == sorted(shown, key=lambda card: card.place)
    assert len({button.label for button in buttons}) == len(buttons)
    for button, card in zip(buttons, shown, strict=True):
        line = line_of(table.game.rules, table.game.seen, parse_choice(button.control.argument))
        assert button.label.split()[0].split("+") == [
            label(c) for c in (card.facts.card, card.facts.partner) if c is not None
        ]
        assert line.count(DRAW) == int(button.label.partition("↻")[2] or 0)
    assert len(buttons) < 2 or {button.style for button in buttons} != {GREEN}
    left_out = [card for card in cards.values() if card not in shown]
    assert not any(card.is_useful for card in left_out) or all(card.is_useful for card in shown)


@given(positions)
def test_in_a_contest_the_choice_of_buttons_owes_nothing_to_merit(position):
    table = table_at(*position, kind=DAILY)
    options = table.options.unmarked()
    reversed_options = Options(options.moves[::-1], stock_plays=options.stock_plays[::-1])
    one, other = (
        [card.place for card in movable_cards(table._replace(options=each))]
        for each in (options, reversed_options)
    )
    assert one == other


async def test_only_what_can_help_is_offered_and_blue_is_advice_or_the_only_move(world):
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    standing = [["Draw", "Undo", "Hint", "More"], ["Move exactly…"]]
    assert table.rows == [["A♤", "7♥"], ["Skip", "Learn in two minutes"], *standing]
    assert not table.styled(BLUE)
    assert (await table.press("Hint")).styled(BLUE) == ["A♤"]
    assert (await table.press("7♥", "Undo")).rows[1] == ["Skip", "Redo", "Rules"]

    dead, _ = await world.deal(world.bob, KLONDIKE[3], KLONDIKE_DEAD)
    assert dead.rows[0] == ["No card can move"]
    assert dead.buttons["No card can move"]["disabled"]
    assert dead.styled(BLUE) == ["Draw"]


async def test_with_guides_off_the_piles_keep_their_numbers(world):
    await world.slash(world.ann, "settings", guides=False)
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    assert [*table.rows[0], *table.rows[1]] == [*"1234567", "Waste"]
    assert not table.styled(GREEN) + table.styled(BLUE)
    assert "★" not in str(table.menu)
    assert "7♥ to column 3" in (await table.press("2")).text


async def test_what_the_numbered_piles_crowd_out_is_under_more(world):
    await world.slash(world.ann, "settings", guides=False)
    table = await world.slash(world.ann, "new", game="busy-aces", deal="banana")
    assert table.rows[2] == ["Skip", "11", "12", "Waste"]
    assert (await table.press("Draw", "Undo")).rows[2][0] == "Redo"
    await table.press("More", "Skip")
    assert (await table.game()).depth == 1
    assert "Draw" in table.buttons


def test_at_a_wide_table_a_spectator_still_has_the_live_table():
    table = table_at(BUSY_ACES, 0, 0, preferences=Preference(0), redos=1)
    assert [button.label for button in spectator_screen(table, 2).body[-1].parts] == ["Live table"]


@pytest.mark.parametrize("rules", [BUSY_ACES, DEUCES, SPIDER[4]], ids=lambda rules: rules.key)
def test_advice_has_a_blue_button_beside_the_numbered_piles_of_the_widest_games(rules):
    for seed in range(12):
        position = wander(rules, seed, 60)
        for move in legal_moves(rules, position):
            scene = Scene(advice=move)
            table = table_of(rules, position, preferences=Preference(0), scene=scene, redos=1)
            rows = [part for part in play_controls(table) if isinstance(part, Row)]
            assert [button.style for row in rows for button in row.parts].count(BLUE) == 1


async def test_a_contest_marks_no_move_as_useful(world):
    await world.stock(KLONDIKE[1], KLONDIKE_EASY)
    table = await world.slash(world.ann, "daily")
    await table.press("Draw")
    assert "A♤" in table.buttons
    assert not table.styled(GREEN)
    assert "★" not in str(table.menu)


async def test_the_menu_offers_each_place_for_a_stock_card(world):
    deal = rigged(KLONDIKE[1], tops="AS 7H 8C KD 5C 9S 9C", stock="2S 8H JH QH")
    table, _ = await world.deal(world.ann, KLONDIKE[1], deal)
    await table.play([DRAW] * 24)
    assert {"s8H>t6", "s8H>t7"} <= set(table.options)
    assert "times, then plays." in table.text
    assert "8♥ to column 7" in (await table.choose("s8H>t7")).text


async def test_a_first_game_says_how_to_play_and_a_public_one_how_to_vote(world):
    first = await world.slash(world.ann, "new", deal="banana")
    assert "Press a card below to play it.\n-# To win, send every card home" in first.text
    assert "Learn in two minutes" in first.buttons
    assert "A press votes. Cheer under More." in (await first.press("Draw")).text
    assert "To win" not in (await world.slash(world.ann, "new", deal="banana")).text


async def test_a_guest_who_presses_more_is_not_told_that_they_are_watching(world):
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    await table.press("More", "Co-op", "Open to all")
    assert "You're playing" in (await table.by(world.bob).press("More")).text


@pytest.mark.parametrize("landed", [False, True])
async def test_a_table_outlives_a_new_game_whose_edit_failed(world, landed):
    table, _ = await world.deal(world.ann, KLONDIKE[3], KLONDIKE_DEAD)
    old, undo = await (await table.press("Skip")).game(), table.id_of("Undo")
    await world.stock(KLONDIKE[3])
    if not landed:
        world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    world.emit_click(world.ann, table, table.id_of("New game"))
    await world.env.advance_time(3)
    await world.forge(world.ann, table, undo)
    assert (await table.game()).id != old.id
    assert "1 move" in (await table.press("Draw")).text


def test_a_stock_card_gets_a_button_before_an_idle_shift_does():
    rules = KLONDIKE[3]
    position = position_of(rules, "AH | 9S 8H", "AD | 9C", "", stock="2C 2D KH")
    cards = movable_cards(table_of(rules, position))
    assert [label(card.facts.card) for card in cards] == ["K♥", "8♥"]


async def test_an_opening_with_no_card_to_press_says_to_draw(world):
    table, _ = await world.deal(world.ann, KLONDIKE[3], KLONDIKE_DEAD)
    assert "Press Draw to turn a card." in table.text
