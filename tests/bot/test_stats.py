"""Stats say whether a member is improving, and keep their medals and crowns true."""

from dataclasses import replace

import pytest

from bot.model.clock import DAY, MINUTE
from bot.model.terms import Peak, Status
from bot.storage import games
from tests.support.veteran import finished_game
from tests.support.winning import play_daily, request_of
from tests.support.world import World


@pytest.fixture(autouse=True)
def _draw_every_chart(monkeypatch):
    monkeypatch.setattr(World, "draws_everything", True)


async def stats_of(world, who):
    return (await world.slash(who, "stats")).text


async def give_results(world, wins):
    """Each letter is a game, the oldest first: `w` for a win."""
    began = request_of(world, world.ann).at - DAY
    async with world.database.transaction() as transaction:
        for number, letter in enumerate(wins):
            game = finished_game(world.ann.id, world.guild.id, began + number * 20 * MINUTE)
            cards, status = (52, Status.WON) if letter == "w" else (5, Status.GIVEN_UP)
            peak = Peak(cards, 100, MINUTE, game.ended_at)
            ended = replace(game, id=number + 1, peak=peak, status=status, private=True)
            await games.insert(transaction, ended)


@pytest.mark.parametrize(
    ("wins", "trend", "run"),
    [
        ("w" * 9 + "w---" * 5 + "-www" * 5, "📈 Won 15 of the last 20 games, and 5 of the 20", 3),
        ("wwww-" + "---ww", "📉 Won 2 of the last 5 games, and 4 of the 5 before", 2),
    ],
)
async def test_the_last_games_are_compared_with_those_before(any_world, wins, trend, run):
    await give_results(any_world, wins)
    text = await stats_of(any_world, any_world.ann)
    assert trend in text
    assert f"{run} wins in a row" in text
    assert f"Played {len(wins)} · won {wins.count('w')}" in text


async def test_nine_games_are_too_few_to_compare(world):
    await give_results(world, "www---www")
    assert "of the last" not in await stats_of(world, world.ann)


async def test_a_guest_who_has_no_game_of_their_own_has_still_played(world):
    table = await world.slash(world.bob, "new", deal="banana")
    await table.press("More", "Co-op", "Open to all")
    await table.by(world.ann).press("Draw")
    assert "as a guest in co-op" in await stats_of(world, world.ann)


@pytest.mark.parametrize("fate", ["ban", "erasure", "departure"])
async def test_a_medal_and_a_crown_pass_on_however_long_ago_they_were_won(any_world, fate):
    world, services, ann = any_world, any_world.services, any_world.ann
    await play_daily(world, ann, 60)
    await play_daily(world, world.bob, 90)
    world.advance_clock(30 * 86_400)
    assert "👑 1 league crown · 🥇 1" in await stats_of(world, ann)
    assert "bob\n🥈 1" in await stats_of(world, world.bob)
    if fate == "ban":
        await services.moderation.set_banned(world.guild.id, ann.id, True)
    elif fate == "erasure":
        await services.privacy.erase(ann.id)
    else:
        await services.moderation.note_left(world.guild.id, ann.id, request_of(world, ann).at)
    assert "👑 1 league crown · 🥇 1" in await stats_of(world, world.bob)
