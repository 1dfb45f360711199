"""What an earlier release offered and the bot no longer uses, made of what it uses now.

Only `bot/aliases.py` leads here. The released calls named no asker, so they act as the player.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.model.boards import Figures, tally
from bot.model.game import Game
from bot.model.preferences import Preference
from bot.model.request import Request
from bot.model.scene import Scene
from bot.model.server import Server
from bot.model.terms import Seats, Status
from bot.model.view import Awards, Crewmate, Options, Suggestion, view_of
from bot.services import Services, lifecycle
from bot.services.coop import CoOp
from bot.services.hints import hinted_scene
from bot.services.leaderboards import Leaderboards
from bot.services.moderation import Moderation
from bot.services.play import Play
from bot.services.spectators import Spectators
from bot.services.stats import Stats
from bot.services.tables import Tables
from bot.storage import games, history, players, servers, strikes
from bot.storage.database import Database, Reader, Transaction
from bot.wording import banner_of, note_lines
from engine.hint import advise
from engine.moves import Line, Move
from engine.position import Position
from render.table import Frame


@dataclass(frozen=True)
class Table:
    game: Game
    prospects: Options
    png: bytes | None
    suggestions: Sequence[Suggestion]
    crew: Sequence[Crewmate]
    honours: Awards | None


async def lay(self: Tables, game: Game) -> Table:
    table, png = await self.view(game, game.updated_at), None
    if Preference.TEXT_MODE not in game.settings:
        four_colour = Preference.FOUR_COLOUR in game.settings
        frame = Frame(game.rules, game.seen, game.scene.marks, banner_of(table), four_colour)
        png = await self._renderer.png(frame)
    return Table(game, table.options, png, table.suggestions, table.crew, table.awards)


async def hint(self: Tables, game: Game) -> Scene:
    scene = hinted_scene(
        game, await self._renderer.in_thread(partial(advise, game.rules, game.seen))
    )
    if isinstance(scene.note, str):
        return scene
    return scene._replace(note=note_lines(view_of(game, game.updated_at), scene.note).headline)


async def show(self: Play, game: Game, scene: Scene) -> Game:
    stored = await self.load(game.id)
    before = replace(stored, revision=game.revision)
    return await lifecycle.commit(self._database, before, replace(before, scene=scene))


async def note_message(self: Play, game: Game, channel_id: int, message_id: int) -> None:
    shown_in = None if game.private else game.guild_id
    async with self._database.transaction() as transaction:
        await games.note_message(transaction, game.id, channel_id, message_id, shown_in)


class Company:
    def __init__(self, database: Database) -> None:
        self._spectators, self._coop = Spectators(database), CoOp(database)

    async def may_move(self, game: Game, request: Request) -> bool:
        return await self._coop.may_move(game, request)

    async def live_games(self, guild_id: int, now: int) -> list[Game]:
        return await self._spectators.live_games(guild_id, now)

    async def suggest(self, game: Game, request: Request, move: Move) -> None:
        await self._spectators.suggest(game, request, move)

    async def cheer(self, game: Game, request: Request) -> bool:
        return await self._spectators.cheer(game, request)

    async def take_suggestions(self, game: Game, wanted: bool) -> Game:
        return await self._spectators.take_suggestions(game, _as_player(game), wanted)

    async def set_seats(self, game: Game, seats: Seats, invited: Collection[int] = ()) -> Game:
        return await self._coop.set_seats(game, _as_player(game), seats, invited)


def _as_player(game: Game) -> Request:
    return Request(0, game.player_id, game.guild_id, game.channel_id, game.updated_at)


class Boards(Leaderboards, Stats, Moderation):
    async def server(self, guild_id: int) -> Server:
        return await servers.load(self._database, guild_id)


def _company(services: Services) -> Company:
    return Company(services._database)


def _boards(services: Services) -> Boards:
    return Boards(services._database)


company, boards = property(_company), property(_boards)


class Outcome(NamedTuple):
    variant: str
    winning_time: int | None


async def outcomes_of(reader: Reader, player_id: int) -> list[Outcome]:
    results = await players.results_of(reader, player_id)
    ended = (r for r in results if r.status is not Status.OPEN and r.is_played)
    return [
        Outcome(result.rules.key, result.peak.time if result.is_clean_win else None)
        for result in sorted(ended, key=lambda result: result.ended_at or 0)
        if not (result.practice or result.struck)
    ]


async def figures_of(reader: Reader, player_id: int) -> list[Figures]:
    return tally(await players.results_of(reader, player_id))


async def bests_before(reader: Reader, game: Game) -> tuple[int | None, int | None]:
    wins = await players.wins_of(reader, game.player_id, game.rules)
    earlier = [w for w in wins if w.id != game.id and w.peak.at <= (game.ended_at or 0)]
    return next(((f.best_time, f.fewest_moves) for f in tally(earlier)), (None, None))


async def set_struck(transaction: Transaction, game_id: int, struck: bool) -> None:
    await strikes.mark_one(transaction, game_id, strikes.Strike.SINGLE, struck)


async def step(reader: Reader, game: Game, depth: int) -> tuple[Position, Line] | None:
    found = await history.step_at(reader, game, depth) if depth < game.depth else None
    return found and (found.before, found.line)
