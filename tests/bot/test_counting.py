"""No way of playing flatters a record."""

import pytest

from tests.support.winning import play_daily, play_on, stock_easy, win, won_table

DAY = 86_400


async def streaks(world):
    return (await world.slash(world.ann, "stats")).stored.attachments[0]["description"]


@pytest.mark.parametrize("way_out", ["coach", "co-op", "new game", "strike"])
async def test_no_way_out_of_a_loss_keeps_a_run_of_wins(world, monkeypatch, way_out):
    monkeypatch.setattr("bot.services.coach.COACH_SECONDS", 0.2)
    await win(world, world.ann, 60)
    await stock_easy(world)
    table = await world.slash(world.ann, "new")
    await table.press("Draw", "A♤")
    assert "Wins in a row: 1" in await streaks(world)
    if way_out == "new game":
        await table.press("More", "New game")
        await table.press("Back")
    else:
        if way_out == "coach":
            await world.forge(world.ann, table, f"sol:coach:{(await table.game()).id}:2:")
            assert "Practice (coached)" in table.text
        if way_out == "co-op":
            aside = await table.press("More", "Co-op", "Open to all", "More")
            await aside.press("Co-op", "Only me")
        await table.press("More", "Give up", "Yes, give up")
    if way_out == "strike":
        await world.services.moderation.set_struck(await table.game(), True)
    assert "Wins in a row: 0 · Best run: 1" in await streaks(world)


async def test_a_struck_win_is_played_and_nothing_more(world):
    table = await won_table(world, world.ann, 60)
    assert "**#1**" in table.text
    result = str((await table.game()).id)
    await world.slash(world.admin, "solitaire-admin strike", player=world.ann, result=result)
    assert "Struck from the boards" in table.text
    assert "#1" not in table.text
    assert "Played 1 · won 0 (0%)\n" in (await world.slash(world.ann, "stats")).text


async def test_a_daily_won_after_its_end_is_practice(world):
    game = await play_daily(world, world.ann, moves=4)
    await world.restart(after=DAY)
    table = await world.slash(world.ann, "resume")
    await play_on(world, world.ann, game)
    assert "You won" in table.text
    assert "Practice (the daily is over)" in table.text
    assert "Wins in a row: 0 · Best run: 0 · Daily streak: 1" in await streaks(world)
    assert "days won: –; other days played: 1" in await streaks(world)
    assert "**1.** ann · **2 cards home**" in (await table.press("Day's board")).text


async def test_cards_that_were_home_before_a_game_became_practice_survive_a_recount(world):
    await stock_easy(world)
    table = await world.slash(world.ann, "new")
    await table.press("Draw", "A♤", "More", "Co-op", "Open to all", "Draw", "2♤")
    for command in ("ban", "unban"):
        await world.slash(world.admin, f"solitaire-admin {command}", player=world.ann)
    assert "🥇 ann · **1 card home**" in (await world.slash(world.bob, "leaderboard")).text
