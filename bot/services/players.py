"""This service looks after a player's own games, figures and preferences."""

from bot.model.career import Profile, recent_wins, tally, trend_of, win_streak
from bot.model.counting import MEDALS, medallists
from bot.model.game import Game
from bot.model.request import GameRef, Request
from bot.model.terms import Preference
from bot.services import gate
from bot.services.gate import Needs
from bot.services.tables import Tables
from bot.storage import games, honours, members, results, spectators
from bot.storage.database import Database, Reader
from engine.variant import Variant


class Players:
    def __init__(self, database: Database, tables: Tables) -> None:
        self._database, self._tables = database, tables

    async def own_game(self, game: GameRef, request: Request) -> Game:
        return await gate.admit(self._database, request, game, Needs.OWNER)

    async def open_games(self, player_id: int) -> list[Game]:
        """The one played last comes first. Untouched games follow the rest, and then dead ends."""
        open_games = await games.open_games(self._database, player_id)
        stuck = {g.id for g in open_games if await self._tables.is_stuck(g.rules, g.seen)}
        return sorted(open_games, key=lambda game: (game.id in stuck, not game.moves))

    async def finished_games(self, player_id: int) -> list[Game]:
        return await games.finished_games(self._database, player_id)

    async def last_variant(self, player_id: int) -> Variant:
        return await games.last_variant(self._database, player_id)

    async def preferences(self, player_id: int) -> Preference:
        return await members.preferences_of(self._database, player_id)

    async def switch(self, player_id: int, *, on: Preference, off: Preference) -> Preference:
        """Change only these, so that an old menu cannot undo a newer choice."""
        async with self._database.transaction() as transaction:
            before = await members.preferences_of(transaction, player_id)
            if (after := (before | on) & ~off) != before:
                await members.set_preferences(transaction, player_id, after)
        return after

    async def profile(self, request: Request, player_id: int) -> Profile:
        stored = await results.career_of(self._database, player_id, request.at)
        known = [each for each in stored if not each.result.is_secret(request.at)]
        recent_rules, recent_times = recent_wins(known)
        return Profile(
            figures=tally(known),
            medals=await self._medals(request, player_id),
            win_streak=win_streak(known),
            recent_rules=recent_rules,
            recent_times=recent_times,
            trend=trend_of(known),
            guest_moves=await spectators.moves_as_guest(self._database, player_id),
        )

    async def _medals(self, request: Request, player_id: int) -> list[int]:
        guild_id = request.guild_id or 0
        won = await results.contests_won(self._database, guild_id, player_id, request.at)
        podiums = await honours.winners(self._database, guild_id, "medal", won, _medallists)
        places = [podium.index(player_id) for podium in podiums if player_id in podium]
        return [places.count(place) for place in range(MEDALS)]


async def _medallists(reader: Reader, contest_id: int) -> list[int]:
    return medallists(await results.wins_in(reader, contest_id))
