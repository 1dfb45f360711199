"""A contest's remembered winners follow a strike, even one that is made while they are counted."""

import asyncio
from dataclasses import replace

from bot.contests.race.model import RACE
from bot.model.counting import medallists
from bot.model.terms import Peak, Status
from bot.storage import games, honours, results, strikes
from bot.storage.schema import opened
from tests.support.veteran import finished_game

GUILD, CONTEST = 5, 6


async def test_winners_are_not_remembered_from_before_a_strike_under_way(postgres_url):
    async def decide(reader, contest_id):
        return medallists(await results.wins_in(reader, contest_id))

    async with opened(postgres_url) as database:
        async with database.transaction() as transaction:
            for user_id in (1, 2):
                game = finished_game(user_id, GUILD, 2**41, RACE, CONTEST)
                won = replace(
                    game, status=Status.WON, aids=None, peak=Peak(52, 100, user_id * 1000)
                )
                await games.insert(transaction, won)
        async with database.transaction() as striking:
            await strikes.mark_all(striking, GUILD, 1, strikes.Strike.WITH_ALL, True)
            asked = honours.winners(database, GUILD, "medal", [CONTEST], decide)
            counting = asyncio.create_task(asked)
            is_waiting = False
            while not (is_waiting or counting.done()):
                is_waiting = await database.has("pg_locks", "NOT granted")
        assert await counting == [[2]]
