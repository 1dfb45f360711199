"""Starts the work that no click asks for."""

from bot.gateway.client import SolitaireBot
from cogs.tasks.chores import Chores
from cogs.tasks.herald import Herald
from cogs.tasks.live_deals import LiveDeals
from cogs.tasks.puzzle_posts import PuzzlePosts
from cogs.tasks.race_ticker import RaceTicker
from cogs.tasks.table_messages import TableMessages


async def setup(bot: SolitaireBot) -> None:
    for cog in (TableMessages, LiveDeals, PuzzlePosts, RaceTicker, Herald, Chores):
        await bot.add_cog(cog(bot))
