"""Each of the table's controls does what it says."""

from dataclasses import replace

import discord
import pytest

from bot.services import turn
from bot.storage import games
from engine.cards import parse_cards
from engine.games import KLONDIKE, SPIDER
from engine.legal import legal_moves
from render.marks import MarkKind
from tests.support.rigged import KLONDIKE_DEAD, KLONDIKE_EASY, rigged

GREEN = discord.ButtonStyle.success


@pytest.fixture
async def table(world):
    """It shows A♤ 7♥ 8♧ K♦ 5♧ 5♤ 9♧, with 2♤ first in the stock."""
    deal = rigged(KLONDIKE[1], tops="AS 7H 8C KD 5C 5S 9C", stock="2S QH JH 8H")
    return (await world.deal(world.ann, KLONDIKE[1], deal))[0]


async def test_a_tap_goes_to_the_best_place_in_one_request(world, table):
    assert table.styled(GREEN) == ["A♤"]
    before, picture = len(world.env.http_requests), await table.file()
    await table.press("7♥")
    assert len(world.env.http_requests) == before + 1
    assert "7♥ to column 3" in table.text
    assert "1 move · started <t:" in table.text
    assert await table.file() != picture
    assert len(table.stored.attachments) == 1
    await table.press("A♤")
    assert "A♤ home" in table.text


async def test_a_tap_that_moves_nothing_says_why(table):
    await table.tap("t5")
    game = await table.game()
    assert "5♧ has nowhere to go:\n-# it needs 6♥ or 6♦." in table.text
    assert game.scene.marks[0].kind is MarkKind.REFUSED
    assert (game.moves, game.started_at) == (0, None)


async def test_undo_takes_back_whole_clicks_and_leaves_the_count(table):
    positions = [(await table.game()).position]
    for label in ("A♤", "Draw", "Skip", "7♥"):
        await table.press(label)
        positions.append((await table.game()).position)
    assert "6 moves" in table.text  # Skip drew three.
    for position in reversed(positions[:-1]):
        await table.press("Undo")
        assert (await table.game()).position == position
    assert table.buttons["Undo"]["disabled"]
    await table.world.forge(table.who, table, table.id_of("Undo"))
    assert "Nothing to undo" in table.text
    assert "6 moves" in table.text


async def test_a_hint_marks_a_move_and_makes_none(table):
    await table.press("Hint")
    game = await table.game()
    assert "Hint: A♤ home" in table.text
    assert [mark.kind for mark in game.scene.marks] == [MarkKind.FROM, MarkKind.TO]
    assert (game.moves, game.practice) == (0, None)


async def test_autoplay_counts_its_moves_and_is_undone_with_the_click(world, table):
    await world.slash(world.ann, "settings", autoplay=True)
    await table.press("Draw")
    assert "Autoplay sent A♤ 2♤ home" in table.text
    assert "3 moves" in table.text
    await table.press("Undo")
    assert (await table.game()).position.cards_home == 0


async def test_settings_change_the_table_at_once(table):
    picture = await table.file()
    await table.press("More")
    await table.choose("four_colour")
    assert await table.file() != picture
    await table.press("Back")
    assert not table.styled(GREEN)


async def test_text_mode_plays_with_no_picture(world, table):
    settings = await world.slash(world.ann, "settings")
    await settings.choose("text_mode")
    assert "**Text mode**: on" in settings.text
    await table.press("7♥")
    assert not table.stored.attachments
    assert "` 3` (2 down) 8♧ 7♥" in table.text


async def test_words_stand_in_where_files_may_not_be_attached(world):
    no_files = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = world.guild.create_text_channel("plain", overwrites=no_files)
    table = await world.slash(world.ann, "new", place=channel, deal="banana")
    assert not table.stored.attachments
    assert "` 1` 8♧" in table.text

    await (await table.by(world.bob).press("More")).press("Cheer")
    assert "👏 1" in table.text
    assert not table.stored.attachments
    assert len(world.requests("PATCH", "/channels")) == 1  # Discord counts refused tries.


async def test_no_moves_left_shows_after_a_fruitless_lap_and_the_game_stays_open(world):
    table, _ = await world.deal(world.ann, KLONDIKE[3], KLONDIKE_DEAD)
    assert "No moves left" not in table.text
    await table.press("Skip")
    assert "No moves left" in table.text
    await table.press("Undo")
    assert "No moves left" not in table.text


async def test_finish_for_me_counts_every_card(world):
    table, line = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    played = 0
    while "Finish for me" not in table.buttons:
        await table.play([line[played]])
        played += 1
    left = 52 - (await table.game()).position.cards_home
    await table.press("Finish for me")
    assert f"and {played + left} moves" in table.text


async def test_any_of_a_crowd_of_moves_takes_two_picks(world):
    table = await world.slash(world.ann, "new", game="spider")
    game, run = await table.game(), parse_cards("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S")
    columns = (*[run] * 4, parse_cards("AS AS AS AS"), *[b""] * 5)
    position = game.position._replace(
        columns=columns, face_down=(0,) * 10, stock=b"", foundations=(13,) * 4 + (0,) * 4
    )
    async with world.database.transaction() as transaction:
        await games.save(transaction, game, replace(game, position=position))
    await world.catch_up()
    offered = set(table.options)
    for page in [value for value in offered if value.startswith("page-")]:
        await table.choose(page)
        offered |= set(table.options)
        await table.choose("page-0")
    legal = set(map(str, legal_moves(SPIDER[1], position)))
    assert len(legal) > 240
    assert {value for value in offered if not value.startswith("page-")} == legal


async def test_giving_up_shows_the_code_and_the_same_deal_is_practice(table):
    dealt = (await table.game()).position
    await table.press("A♤", "More", "Give up", "Yes, give up")
    assert "**Given up** after 1 move" in table.text
    assert "`/solitaire new draw:1 deal:rigged`" in table.text
    again = await table.press("Same deal again")
    assert "Practice (second try)" in again.text
    assert (await again.game()).position == dealt


async def test_restart_gives_up_the_old_table(table):
    fresh = await table.press("A♤", "More", "Restart", "Restart")
    assert "Given up" in table.text
    assert "0 moves" in fresh.text
    assert "Practice" in fresh.text


async def test_bring_down_posts_the_same_game_lower(table):
    lower = await table.press("A♤", "More", "Bring down")
    assert lower.id > table.id
    assert "has moved" in table.text
    await lower.press("7♥")
    assert (await lower.game()).message_id == lower.id
    assert "2 moves" in lower.text


async def test_a_game_has_a_move_limit(table, monkeypatch):
    monkeypatch.setattr(turn, "MAX_MOVES", 2)
    await table.press("Draw", "Draw", "Draw")
    assert "2 moves at most" in table.text
    assert (await table.game()).moves == 2
