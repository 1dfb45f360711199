"""At a dead end in a sealed daily, one press goes back to where it could still be won."""

from dataclasses import replace

from bot.contests.daily.model import has_second_wind
from bot.errors import Refusal
from bot.model.game import Game
from bot.model.request import GameRef, Request
from bot.model.terms import Aids
from bot.services import gate
from bot.services.coach import Coach
from bot.services.gate import Needs
from bot.services.tables import Tables
from bot.storage.database import Database
from engine.message import _


class SecondWind:
    def __init__(self, database: Database, tables: Tables, coach: Coach) -> None:
        self._database, self._tables, self._coach = database, tables, coach

    async def take(self, game: GameRef, request: Request) -> Game:
        """The result is aided from then on. The coach does the search, and gives no advice."""
        asked = await gate.admit(self._database, request, game, Needs.PLAYER)
        if not has_second_wind(await self._tables.view(asked, request.at)):
            raise Refusal(_("A second wind is for a dead end in today's deal."))
        return await self._coach.take_back(asked, request, _aided)


def _aided(game: Game) -> Game:
    aids = game.aids or Aids()
    return replace(game, aids=aids._replace(second_winds=aids.second_winds + 1))
