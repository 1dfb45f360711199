"""A new member learns a game at the table."""

import json
from unittest.mock import AsyncMock

import pytest
from discord import ButtonStyle

from bot.services.limits import MAX_OPEN_GAMES
from bot.storage import games
from engine.games import KLONDIKE, VARIANTS
from engine.legal import legal_moves
from engine.moves import DRAW
from tests.support.winning import request_of

LEARN = "Learn in two minutes"


async def lesson_of(world, who, key):
    page = await world.slash(who, "rules")
    return await world.forge(who, page, f"sol:learn:0:0:{key}")


async def follow(table):
    """Press the one blue button to the end, and return each table's words."""
    seen = []
    while "Now you know" not in table.text:
        [blue] = table.styled(ButtonStyle.primary)
        seen.append(" ".join([table.text, *(label for row in table.rows for label in row)]))
        assert len(seen) <= 25
        await table.press(blue)
    return seen


async def test_a_newcomer_is_led_from_home_through_a_lesson_to_a_first_game(world):
    newcomer = world.member("new")
    await world.slash(newcomer, "new", draw=1, deal="untouched")
    home = await world.slash(newcomer, "home")
    assert home.rows[0] == home.styled(ButtonStyle.primary) == [LEARN]
    assert all("min" in option["description"] for option in home.menu["options"])
    table = await home.press(LEARN)
    assert table.private
    assert not {"Hint", "More"} & set(table.buttons)
    said = "\n".join(await follow(table))
    assert said.count("Build down in alternating colours.") == said.count("then plays.") == 1
    assert "Now you know Klondike" in table.text
    await world.stock(KLONDIKE[1])
    assert "Play today's deal" in table.buttons
    assert (await (await table.press("Play Klondike · draw 1")).game()).is_ranked
    assert LEARN not in (await world.slash(newcomer, "home")).buttons


@pytest.mark.parametrize("key", ["klondike-3", "cast-out-nines", "spider-2", "pyramid"])
async def test_the_blue_button_wins_in_few_presses_and_few_words(world, key):
    tables = await follow(await lesson_of(world, world.ann, key))
    assert len(tables) >= 8
    words = ([word for word in table.split() if any(map(str.isalnum, word))] for table in tables)
    assert max(map(len, words)) <= 55


async def test_another_move_works_and_a_lost_lesson_offers_to_go_back(world):
    table = await lesson_of(world, world.ann, "tripeaks")
    while "Go back" not in table.buttons:
        game = await table.game()
        assert DRAW in legal_moves(game.rules, game.position)
        await table.press("Draw")
        assert len(table.styled(ButtonStyle.primary)) == 1
    assert "I see no win from here." in table.text
    await follow(table)
    assert "Now you know TriPeaks" in table.text


async def test_lessons_count_in_no_stats_take_no_room_and_do_not_pile_up(world):
    services, request = world.services, request_of(world, world.ann)
    for code in range(MAX_OPEN_GAMES - 1):
        await services.dealer.from_code(request, KLONDIKE[1], str(code), private=True)
    before = (await world.slash(world.ann, "stats")).parts
    await follow(await lesson_of(world, world.ann, "pyramid"))
    assert (await world.slash(world.ann, "stats")).parts == before
    assert not await services.players.finished_games(world.ann.id)
    deliver = AsyncMock()
    await services.downloads.send(request, 2**20, deliver)
    *_, won = map(json.loads, deliver.call_args.args[0].splitlines())
    assert (won["kind"], won["game"], "board" in won) == ("lesson", "pyramid", False)

    await services.lessons.begin(request, VARIANTS["freecell"])
    await services.dealer.from_code(request, KLONDIKE[1], "tenth", private=True)
    assert await games.count_all(world.database) == MAX_OPEN_GAMES + 1
    assert await games.count_open(world.database) == MAX_OPEN_GAMES + 1


async def test_a_lesson_is_resumed_at_its_next_step_after_a_restart(world):
    table = await lesson_of(world, world.ann, "freecell")
    await table.press(*table.styled(ButtonStyle.primary))
    words, blue = table.text, table.styled(ButtonStyle.primary)
    await world.restart(after=5)
    resumed = await world.slash(world.ann, "resume")
    assert (resumed.private, resumed.text) == (True, words)
    assert resumed.styled(ButtonStyle.primary) == blue


async def test_a_rules_page_turns_to_the_controls_and_deals_its_game(world):
    await world.stock(VARIANTS["freecell"])
    page = await world.slash(world.ann, "rules", game="freecell")
    assert page.styled(ButtonStyle.primary) == [LEARN]
    assert "Move exactly" not in page.text
    assert "Move exactly" in (await page.press("Controls")).text
    assert "How to play FreeCell" in (await page.press("Rules")).text
    assert page.stored.attachments
    assert (await (await page.press("Play FreeCell")).game()).rules is VARIANTS["freecell"]


async def test_a_lesson_works_in_text_mode_and_with_guides_off(world):
    await world.slash(world.ann, "settings", text_mode=True, guides=False)
    table = await lesson_of(world, world.ann, "klondike-1")
    assert not table.stored.attachments
    assert "Every Ace starts a home." in (await follow(table))[0]
