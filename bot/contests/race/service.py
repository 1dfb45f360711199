"""Opens a lobby, starts its race, and ends it."""

from dataclasses import replace

from bot.contests.match import Matches, add_answer
from bot.contests.race import store
from bot.contests.race.model import (
    MAX_RACERS,
    MIN_RACERS,
    RACE,
    RACE_POST,
    START_NOTICE,
    Race,
    RaceState,
    Stage,
)
from bot.errors import Refusal
from bot.model.clock import MINUTE, new_id
from bot.model.game import Game
from bot.model.request import Request
from bot.services.deal_pool import DealPool
from bot.services.lifecycle import give_up, store_new_game, waiting
from bot.services.limits import Limits
from bot.storage import games, names
from bot.storage.database import Database, Reader, Transaction
from bot.workers.pool import Workers
from engine.message import _
from engine.variant import Variant

LOBBY_TIME = 15 * MINUTE
MAX_LOBBIES = 3


class Races(Matches):
    kinds, post_kind = (RACE,), RACE_POST

    def __init__(
        self, database: Database, pool: DealPool, workers: Workers, limits: Limits
    ) -> None:
        super().__init__(database, pool, workers)
        self._limits = limits

    async def open_lobby(self, request: Request, rules: Variant, time_limit: int) -> Race:
        async with self._database.transaction() as transaction:
            return await self._open(transaction, request, rules, time_limit)

    async def rematch(self, race_id: int, request: Request) -> Race:
        async with self._database.transaction() as transaction:
            race = _found(await store.lock(transaction, race_id))
            if request.user_id not in await store.racers_of(transaction, race_id):
                raise Refusal(
                    _("Only its racers can call a rematch. `/solitaire race` starts your own.")
                )
            earlier = await store.load(transaction, race.rematch_id or 0)
            if earlier and earlier.stage is Stage.LOBBY and request.at < earlier.deadline:
                raise Refusal(_("A rematch has been called already. Join it below."))
            lobby = await self._open(
                transaction, request, race.rules, race.time_limit, race.allows_live
            )
            await store.save(transaction, race._replace(rematch_id=lobby.id))
            return lobby

    async def join(self, race_id: int, request: Request) -> None:
        async with self._database.transaction() as transaction:
            race = _in_lobby(await store.lock(transaction, race_id), request.at)
            racers = await store.racers_of(transaction, race_id)
            if request.user_id in racers:
                raise Refusal(_("You're in this race already."))
            if len(racers) >= MAX_RACERS:
                raise Refusal(_("This race is full: {most} is the most.", most=MAX_RACERS))
            await _enter(transaction, race_id, request)
            await self._outdate(transaction, race)

    async def allow_live(self, race_id: int, request: Request, *, allowed: bool) -> None:
        async with self._database.transaction() as transaction:
            race = _in_lobby(await store.lock(transaction, race_id), request.at)
            if list(await store.racers_of(transaction, race_id))[:1] != [request.user_id]:
                raise Refusal(_("Only the host, who is first on the list, can choose that."))
            await store.save(transaction, race._replace(allows_live=allowed))
            await self._outdate(transaction, race)

    async def leave(self, race_id: int, request: Request) -> None:
        """After the start, leaving gives the game up, and its cards home still rank."""
        async with self._database.transaction() as transaction:
            race = _found(await store.lock(transaction, race_id))
            if request.user_id not in await store.racers_of(transaction, race_id):
                raise Refusal(_("You're not in this race."))
            if race.stage is Stage.LOBBY:
                await store.remove_racer(transaction, race_id, request.user_id)
                await self._outdate(transaction, race)
            elif race.stage is Stage.RUNNING:
                game = await games.contest_game(transaction, race_id, request.user_id)
                if game and game.is_open:
                    await give_up(transaction, game, request.at)

    async def start(self, race_id: int, request: Request) -> None:
        lobby = await store.load(self._database, race_id)
        rules = (await _ready(self._database, lobby, request)).rules
        deal, dealt = await waiting(self._pool.demand(rules), request)
        async with self._database.transaction() as transaction:
            race = await _ready(transaction, await store.lock(transaction, race_id), request)
            deadline = dealt.at + race.time_limit
            race = race._replace(stage=Stage.RUNNING, started_at=dealt.at, deadline=deadline)
            await store.save(transaction, race)
            for user_id, game_id in (await store.racers_of(transaction, race_id)).items():
                game = self._sealed_game(race, dealt._replace(user_id=user_id, name=""), deal)
                game = replace(
                    game, id=game_id, buttons_only=not race.allows_live, started_at=dealt.at
                )
                await store_new_game(transaction, game, deal)
            await self._outdate(transaction, race)
            await add_answer(transaction, START_NOTICE, race, dealt)

    async def game_of(self, race_id: int, user_id: int) -> Game:
        if game := await games.contest_game(self._database, race_id, user_id):
            return game
        raise Refusal(_("This race began without you. `/solitaire race` starts another."))

    async def check(self, race_id: int, now: int) -> RaceState:
        """Return the race as it stands, ended first if it is due to end."""
        state = await _state_of(self._database, _found(await store.load(self._database, race_id)))
        if _ending(state, now) is None:
            return state
        async with self._database.transaction() as transaction:
            state = await _state_of(transaction, _found(await store.lock(transaction, race_id)))
            if stage := _ending(state, now):
                ends = (now, state.race.deadline, *(game.sealed_until for game in state.games))
                race = state.race._replace(stage=stage, deadline=min(ends))
                await store.save(transaction, race)
                await games.seal_until(transaction, race_id, race.deadline)
                return await _state_of(transaction, race)
        return state

    async def running_in(self, guild_id: int, now: int) -> list[RaceState]:
        running = await store.running_in(self._database, guild_id, now)
        states = [await _state_of(self._database, race) for race in running]
        return [state for state in states if _ending(state, now) is None]

    async def _open(
        self,
        transaction: Transaction,
        request: Request,
        rules: Variant,
        time_limit: int,
        allows_live: bool = False,
    ) -> Race:
        if request.guild_id is None:
            raise Refusal(_("A race needs a server channel, where others can join."))
        if await store.count_lobbies(transaction, request.user_id, request.at) >= MAX_LOBBIES:
            raise Refusal(
                _(
                    "You're waiting in {most} lobbies already. Start or leave one first.",
                    most=MAX_LOBBIES,
                )
            )
        self._limits.new_games.spend(request.user_id, request.at)
        race = Race(
            id=new_id(request.at),
            guild_id=request.guild_id,
            channel_id=request.channel_id,
            time_limit=time_limit,
            started_at=None,
            deadline=request.at + LOBBY_TIME,
            rematch_id=None,
            stage=Stage.LOBBY,
            rules=rules,
            allows_live=allows_live,
        )
        await store.insert(transaction, race)
        await _enter(transaction, race.id, request)
        await add_answer(transaction, RACE_POST, race, request)
        return race


async def _enter(transaction: Transaction, race_id: int, request: Request) -> None:
    """The game's id is made now, since it also keeps the order of joining."""
    await store.add_racer(transaction, race_id, request.user_id, new_id(request.at))
    await names.remember(transaction, request)


def _found(race: Race | None) -> Race:
    if race is None:
        raise Refusal(_("That race is no longer stored. `/solitaire race` starts another."))
    return race


def _in_lobby(race: Race | None, now: int) -> Race:
    race = _found(race)
    if race.stage is not Stage.LOBBY or now >= race.deadline:
        if race.started_at:
            raise Refusal(_("This race has started. `/solitaire race` opens another."))
        raise Refusal(_("This lobby has closed. `/solitaire race` opens another."))
    return race


async def _ready(reader: Reader, race: Race | None, request: Request) -> Race:
    race = _in_lobby(race, request.at)
    racers = list(await store.racers_of(reader, race.id))
    if racers[:1] != [request.user_id]:
        raise Refusal(_("Only the host, who is first on the list, can start the race."))
    if len(racers) < MIN_RACERS:
        raise Refusal(
            _("A race needs at least {least} players. Wait for someone to join.", least=MIN_RACERS)
        )
    return race


async def _state_of(reader: Reader, race: Race) -> RaceState:
    racers = list(await store.racers_of(reader, race.id))
    named = await names.of(reader, race.guild_id, racers)
    return RaceState(race, racers, await games.contest_games(reader, race.id), named)


def _ending(state: RaceState, now: int) -> Stage | None:
    late = now >= state.race.deadline
    if state.race.stage is Stage.LOBBY and (late or not state.racers):
        return Stage.CANCELLED
    if state.race.stage is Stage.RUNNING and (late or not any(g.is_open for g in state.games)):
        return Stage.OVER
    return None
