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
from bot.storage import games, history, pars, personal_data, players, servers, strikes
from bot.storage.database import Database
from engine.moves import format_line

_EXPORTED = (
    *("id", "guild_id", "channel_id", "message_id", "contest_id", "season", "status"),
    *("practice", "struck", "live", "started_at", "ended_at"),
)


class Privacy:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database = database
        self._limits = limits

    async def export(self, request: Request) -> bytes:
        """JSON lines: the player, then each game."""
        user_id = request.user_id
        self._limits.exports.spend(user_id, request.at)
        settings = await players.settings_of(self._database, user_id)
        lines: list[dict[str, object]] = [
            {
                "user_id": user_id,
                "settings": [str(setting.name).lower() for setting in settings],
                "banned_in": await strikes.banned_in(self._database, user_id),
                **await personal_data.traces_of(self._database, user_id),
            }
        ]
        async for game in games.every_game(self._database, user_id):
            lines.append(await self._describe(game, request.at))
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

    async def _describe(self, game: Game, now: int) -> dict[str, object]:
        fields = {name: getattr(game, name) for name in _EXPORTED} | {
            "kind": game.kind.key,
            "variant": game.rules.key,
            "move_count": game.moves,
            "peak": game.peak._asdict(),
            "aids": game.aids._asdict() if game.aids else None,
        }
        with suppress(UnreadableGame):
            # The cards of a game that anyone is still playing would be a way to cheat.
            if game.is_open or game.is_sealed(now):
                fields["moves"] = format_line(await history.moves_of(self._database, game.id))
            else:
                record = await history.record_of(self._database, game)
                fields |= {"code": game.code, **record.fields()}
                if par := await pars.of(self._database, game):
                    fields |= {"par": par.moves, "grade": par.grade}
        return fields
