"""This service opens a lobby, starts its race, and ends it."""

from dataclasses import replace

from bot.contests.match.service import Matches, add_answer
from bot.contests.race import store
from bot.contests.race.model import (
    MAX_RACERS,
    MIN_RACERS,
    RACE,
    RACE_POST,
    START_NOTICE,
    Race,
    RaceView,
    Stage,
)
from bot.errors import Refusal
from bot.model.clock import MINUTE, new_id
from bot.model.game import Game, view_of
from bot.model.orders import Order
from bot.model.request import Request
from bot.services.lifecycle import give_up, store_new_game, with_arrival
from bot.storage import games, members
from bot.storage.database import Reader, Transaction
from engine.message import _
from engine.variant import Variant

LOBBY_TIME = 15 * MINUTE
MAX_LOBBIES = 3


class Races(Matches[Race]):
    kinds, post_kind, rows = (RACE,), RACE_POST, store.RACES
    gone = _("That race is no longer stored. `/solitaire race` starts another.")

    async def open_lobby(self, request: Request, rules: Variant, time_limit: int) -> Race:
        lobby = _lobby(request, rules, time_limit)
        async with self._database.transaction() as transaction:
            await self._open(transaction, lobby, request)
        return lobby

    async def rematch(self, race_id: int, request: Request) -> Race:
        async with self._changing(race_id) as (transaction, race):
            if request.user_id not in await store.racers_of(transaction, race_id):
                raise Refusal(
                    _("Only its racers can call a rematch. `/solitaire race` starts your own.")
                )
            earlier = race.rematch_id and await self.load(race.rematch_id, transaction)
            if earlier and earlier.stage is Stage.LOBBY and request.at < earlier.deadline:
                raise Refusal(_("A rematch has been called already. Join it below."))
            lobby = _lobby(request, race.rules, race.time_limit, race.allows_live)
            await self._open(transaction, lobby, request)
            changed = replace(race, rematch_id=lobby.id)
            await self.rows.update(transaction, race, changed, id=race_id)
        return lobby

    async def join(self, race_id: int, request: Request) -> None:
        async with self._changing(race_id) as (transaction, race):
            racers = await _in_lobby(transaction, race, request.at)
            if request.user_id in racers:
                raise Refusal(_("You're in this race already."))
            if len(racers) >= MAX_RACERS:
                raise Refusal(_("This race is full: {most} is the most.", most=MAX_RACERS))
            await store.add_racer(transaction, race_id, request)

    async def allow_live(self, race_id: int, request: Request, *, allowed: bool) -> None:
        async with self._changing(race_id) as (transaction, race):
            if (await _in_lobby(transaction, race, request.at))[:1] != [request.user_id]:
                raise Refusal(_("Only the host, who is first on the list, can choose that."))
            changed = replace(race, allows_live=allowed)
            await self.rows.update(transaction, race, changed, id=race_id)

    async def leave(self, race_id: int, request: Request) -> None:
        """After the start, leaving gives the game up, and its cards home still rank."""
        async with self._changing(race_id) as (transaction, race):
            if request.user_id not in await store.racers_of(transaction, race_id):
                raise Refusal(_("You're not in this race."))
            game = await games.contest_game(transaction, race_id, request.user_id)
            if race.stage is Stage.LOBBY:
                await store.remove_racer(transaction, race_id, request.user_id)
            elif race.stage is Stage.RUNNING and game and game.is_open:
                await give_up(transaction, game, request.at)

    async def start(self, race_id: int, request: Request) -> None:
        lobby = await self.load(race_id)
        await _require_ready(self._database, lobby, request)
        deal, dealt = await with_arrival(self._pool.demand(Order(lobby.rules)), request)
        async with self._changing(race_id) as (transaction, lobby):
            await _require_ready(transaction, lobby, request)
            deadline = dealt.at + lobby.time_limit
            race = replace(lobby, stage=Stage.RUNNING, started_at=dealt.at, deadline=deadline)
            await self.rows.update(transaction, lobby, race, id=race_id)
            for user_id, game_id in (await store.racers_of(transaction, race_id)).items():
                racer = dealt._replace(user_id=user_id, name="")
                game = replace(
                    self._sealed_game(race, racer, deal),
                    id=game_id,
                    buttons_only=not race.allows_live,
                    started_at=dealt.at,
                )
                await store_new_game(transaction, racer, game, deal)
            await add_answer(transaction, START_NOTICE, race, dealt)

    async def game_of(self, race_id: int, user_id: int) -> Game:
        if game := await games.contest_game(self._database, race_id, user_id):
            return game
        raise Refusal(_("This race began without you. `/solitaire race` starts another."))

    async def view(self, race_id: int, now: int) -> RaceView:
        """Return the race as it stands, ended first if it is due to end."""
        database, race = self._database, await self.load(race_id)
        racers = list(await store.racers_of(database, race_id))
        played = await games.contest_games(database, race_id)
        if race.ending(racers, played, now):
            await self._end(race_id, now)
            return await self.view(race_id, now)
        shown = [view_of(game, now) for game in played if not (game.struck or game.departed)]
        return RaceView(
            race, racers, shown, await members.names_of(database, race.guild_id, racers)
        )

    async def running_in(self, guild_id: int, now: int) -> list[RaceView]:
        running = await store.running_in(self._database, guild_id, now)
        views = [await self.view(race_id, now) for race_id in running]
        return [view for view in views if view.race.stage is Stage.RUNNING]

    async def _end(self, race_id: int, now: int) -> None:
        async with self._changing(race_id) as (transaction, race):
            played = await games.contest_games(transaction, race_id)
            if stage := race.ending(list(await store.racers_of(transaction, race_id)), played, now):
                ended_at = min(now, race.deadline, *(each.sealed_until for each in played))
                ended = replace(race, stage=stage, deadline=ended_at)
                await self.rows.update(transaction, race, ended, id=race_id)
                await games.seal_until(transaction, race_id, ended_at)

    async def _open(self, transaction: Transaction, lobby: Race, request: Request) -> None:
        if await store.count_lobbies(transaction, request.user_id, request.at) >= MAX_LOBBIES:
            raise Refusal(
                _(
                    "You're waiting in {most} lobbies already. Start or leave one first.",
                    most=MAX_LOBBIES,
                )
            )
        self._limits.new_games.spend(request)
        await self.rows.insert(transaction, lobby)
        await store.add_racer(transaction, lobby.id, request)
        await add_answer(transaction, RACE_POST, lobby, request)


def _lobby(request: Request, rules: Variant, time_limit: int, allows_live: bool = False) -> Race:
    if request.guild_id is None:
        raise Refusal(_("A race needs a server channel, where others can join."))
    return Race(
        id=new_id(request.at),
        guild_id=request.guild_id,
        channel_id=request.channel_id,
        rules=rules,
        deadline=request.at + LOBBY_TIME,
        time_limit=time_limit,
        allows_live=allows_live,
    )


async def _in_lobby(reader: Reader, race: Race, now: int) -> list[int]:
    if race.started_at:
        raise Refusal(_("This race has started. `/solitaire race` opens another."))
    if race.stage is not Stage.LOBBY or now >= race.deadline:
        raise Refusal(_("This lobby has closed. `/solitaire race` opens another."))
    return list(await store.racers_of(reader, race.id))


async def _require_ready(reader: Reader, race: Race, request: Request) -> None:
    racers = await _in_lobby(reader, race, request.at)
    if racers[:1] != [request.user_id]:
        raise Refusal(_("Only the host, who is first on the list, can start the race."))
    if len(racers) < MIN_RACERS:
        raise Refusal(
            _("A race needs at least {least} players. Wait for someone to join.", least=MIN_RACERS)
        )
