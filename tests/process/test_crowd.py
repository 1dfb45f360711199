"""In a real process, the channel's table outlasts a rush of votes and a kill."""

import signal

from bot.contests.crowd import store as crowds
from bot.contests.crowd.model import ROUND_TIME
from bot.storage import deal_pool, games
from bot.storage.schema import opened
from engine.games import KLONDIKE
from tests.bot.test_crowd import DEAL
from tests.support.databases import stock_pool
from tests.support.process import BotProcess, Player, until

VOTERS = 200


async def test_200_votes_are_answered_and_their_round_is_played_once_after_a_kill(
    discord, tmp_path, either_url
):
    await stock_pool(either_url)
    async with opened(either_url) as database, database.transaction() as transaction:
        await transaction.execute(
            "UPDATE deal_pool SET level = 'easy' WHERE variant = 'klondike-1'"
        )
        await deal_pool.add(transaction, KLONDIKE[1], DEAL)
    async with BotProcess(discord, tmp_path, either_url) as bot, opened(either_url) as database:
        voters = [Player(discord, 100 + number) for number in range(VOTERS)]
        table = await voters[0].command("crowd")
        for voter in voters:
            voter.table = table
        await voters[0].press("7♥")  # A vote that is changed below.
        presses = [await v.send("7♥" if n % 4 else "4♥") for n, v in enumerate(voters)]
        await until(lambda: all(press.acknowledged for press in presses))
        await until(
            lambda: "×150" in str(table["components"]) and "×50" in str(table["components"])
        )
        assert len(discord.channel_edits) <= 5
        await bot.stop(signal.SIGKILL)

        [(game_id, _, _)] = await crowds.due_by(database, 2**62)
        async with database.transaction() as transaction:  # Spares the test the round's 20 seconds.
            await transaction.execute("UPDATE crowd_games SET deadline = deadline - ?", ROUND_TIME)
        await bot.start()
        await until(lambda: "7♥ to column 3" in str(table["components"]))
        assert (await games.load(database, game_id)).depth == 1
    assert "Traceback" not in bot.log
