"""Giving players their data, and erasing it: theirs on request, and a server's after removal."""

import json
from collections.abc import Collection
from contextlib import suppress

from bot.errors import UnreadableGame
from bot.model.clock import DAY
from bot.model.game import Game
from bot.model.request import Request
from bot.model.server import GRACE_DAYS
from bot.services.limits import Limits
from bot.storage import (
    games,
    history,
    pars,
    passes,
    personal_data,
    players,
    servers,
    spectators,
    strikes,
)
from bot.storage.database import Database
from bot.storage.personal_data import GAME_PARTS, Fields
from engine.moves import format_line

ABANDONED_AFTER = 30 * DAY
_FOLDS_A_ROUND = 500


class Privacy:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database = database
        self._limits = limits

    async def export(self, request: Request) -> bytes:
        """JSON lines: the player, then each game."""
        user_id = request.user_id
        self._limits.exports.spend(user_id, request.at)
        settings = await players.settings_of(self._database, user_id)
        rows = await personal_data.rows_of(self._database, user_id)
        by_game = {row["id"]: row for row in rows.pop("games")}
        for table in GAME_PARTS:
            for row in rows.pop(table):
                by_game.get(row.pop("game_id"), {}).setdefault(table, []).append(row)
        async for game in games.every_game(self._database, user_id):
            by_game.setdefault(game.id, {}).update(await self._describe(game, request.at))
        player = {
            "user_id": user_id,
            "settings": [str(setting.name).lower() for setting in settings],
            "banned_in": await strikes.banned_in(self._database, user_id),
        }
        lines = [player | rows, *by_game.values()]
        return "".join(json.dumps(line) + "\n" for line in lines).encode()

    async def erase(self, user_id: int) -> None:
        async with self._database.transaction() as transaction:
            await personal_data.erase_player(transaction, user_id)
        await self._database.scrub()

    async def joined_servers(self) -> set[int]:
        return await servers.joined(self._database)

    async def set_membership(self, guild_ids: Collection[int], removed_at: int | None) -> None:
        if guild_ids:
            async with self._database.transaction() as transaction:
                await servers.set_membership(transaction, guild_ids, removed_at)

    async def erase_departed(self, now: int) -> None:
        while guild_id := await servers.one_removed_before(self._database, now - GRACE_DAYS * DAY):
            await personal_data.erase_server(self._database, guild_id)
            await self._database.scrub()

    async def drop_expired(self, now: int) -> None:
        async with self._database.transaction() as transaction:
            await passes.drop_expired(transaction, now)

    async def fold_abandoned(self, now: int) -> None:
        """They then take no more room than finished games, and can still be resumed."""
        for game_id in await games.abandoned(self._database, now - ABANDONED_AFTER, _FOLDS_A_ROUND):
            with suppress(UnreadableGame):
                async with self._database.transaction() as transaction:
                    await games.hold(transaction, game_id)
                    await history.fold(transaction, game_id)
                    await spectators.drop_votes(transaction, game_id)

    async def _describe(self, game: Game, now: int) -> Fields:
        """What makes a stored row easier to read, and a finished game's a record."""
        fields: Fields = {name: getattr(game, name) for name in ("private", "struck", "live")} | {
            "move_count": game.moves,
            "peak": game.peak._asdict(),
            "aids": game.aids._asdict() if game.aids else None,
        }
        with suppress(UnreadableGame):
            fields["presses"] = [
                {"moves": format_line(click.line), "at": click.at}
                for click in await history.timeline_of(self._database, game.id)
            ]
            # The cards of a game that anyone is still playing would be a way to cheat.
            if game.is_open or game.is_sealed(now):
                fields["moves"] = format_line(await history.moves_of(self._database, game.id))
            else:
                record = await history.record_of(self._database, game)
                fields |= {"code": game.code, **record.fields()}
                if par := await pars.of(self._database, game):
                    fields |= {"par": par.moves, "grade": par.grade}
        return fields
