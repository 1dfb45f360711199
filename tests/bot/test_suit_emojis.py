"""Suits are the application's emojis, and plain signs whenever those are missing or refused."""

import re

import pytest

from cogs.common.draft import Draft
from engine.games import KLONDIKE
from tests.support.rigged import rigged
from tests.support.world import World, assert_no_crash

DEAL = rigged(KLONDIKE[1], tops="AS 7H 8C KD 5C 4D 9C", stock="2S QH JH 8H")


class WithEmojis(World):
    has_suit_emojis = True


@pytest.fixture
async def world(sqlite_url, caplog):
    async with WithEmojis(sqlite_url) as world:
        await world.env.settle()
        yield world
    assert_no_crash(caplog)


def cards_on(table):
    buttons = (part for part in table.parts if part["type"] == 2 and part.get("emoji"))
    return [f"{button['label']} of {button['emoji']['name'][:-5]}" for button in buttons]


async def test_they_are_uploaded_once_and_shown_on_buttons_menus_and_text(world):
    await world.restart()
    await world.env.settle()
    assert len(world.requests("POST", "/emojis")) == 6
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    assert cards_on(table) == ["A of spades", "7 of hearts", "4 of diamonds"]
    assert table.menu["options"][0]["emoji"]["name"].startswith("spades")
    assert re.search(r"\n7<:hearts_\w+:\d+> to column 3", (await table.press("7")).text)

    diamonds = table.buttons["4"]["emoji"]
    await world.slash(world.ann, "settings", four_colour=True)
    assert (await table.press("Undo")).buttons["4"]["emoji"] != diamonds


async def test_a_second_cards_sign_stays_only_where_it_tells_two_buttons_apart(world):
    table = await world.slash(world.ann, "new", game="pyramid", deal="banana")
    assert cards_on(table)
    assert len(set(cards_on(table))) == len(cards_on(table))
    assert any(re.match(r"\w+\+\w+ of", card) for card in cards_on(table))


async def test_a_refused_emoji_leaves_signs_and_the_picture_until_it_is_uploaded_again(world):
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    world.env.backend.application_emojis.clear()
    refusal = "Invalid Form Body: emoji.id: Invalid emoji"
    world.env.inject_error("POST", "/interactions/*", status=400, code=50035, message=refusal)
    await table.press("7")
    assert "7♥ to column 3" in table.text
    assert "A♤" in table.buttons
    assert table.stored.attachments
    await world.skip(3600)
    assert "7 of hearts" in cards_on(await table.press("Undo"))


async def test_without_the_right_to_upload_the_table_is_plain(world):
    world.env.backend.application_emojis.clear()
    world.env.inject_error("POST", "/applications/*/emojis", status=403, code=50001)
    await world.restart()
    await world.env.settle()
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    assert table.rows[0] == ["A♤", "7♥", "4♦"]


async def test_a_text_that_emojis_would_make_too_long_keeps_its_signs(world):
    suits = world.bot.suit_emojis.of_deck(four_colour=False)
    for cards, has_emojis in ((52, True), (208, False)):
        [text] = Draft(["7♥ " * cards], str, suits=suits).for_editing()["view"].children
        assert ("<:hearts" in text.content) == has_emojis
