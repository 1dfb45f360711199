"""Races: one deal and one starting time, each racer on a private table."""

from dataclasses import replace

from bot.errors import Refusal
from bot.model import kinds
from bot.model.clock import MINUTE, SECOND, new_id, time_of
from bot.model.contests import MAX_RACERS, MIN_RACERS, Race, RaceState, Stage
from bot.model.game import Game
from bot.model.request import Request
from bot.services.deal_pool import DealPool
from bot.services.lifecycle import fresh_game, give_up, store_new_game, waiting
from bot.services.limits import Limits
from bot.storage import games, names, races
from bot.storage.database import Database, Reader, Transaction
from engine.message import _
from engine.variant import Variant

LOBBY_TIME = 15 * MINUTE
MAX_LOBBIES = 3
POSTING_TIME = 10 * SECOND
"""A lobby that has no message after this long will never have one."""


class Races:
    def __init__(self, database: Database, pool: DealPool, limits: Limits) -> None:
        self._database = database
        self._pool = pool
        self._limits = limits

    async def open_lobby(self, request: Request, rules: Variant, time_limit: int) -> RaceState:
        async with self._database.transaction() as transaction:
            return await self._open(transaction, request, rules, time_limit)

    async def rematch(self, race_id: int, request: Request) -> RaceState:
        async with self._database.transaction() as transaction:
            race = _found(await races.lock(transaction, race_id))
            if request.user_id not in await races.racers_of(transaction, race_id):
                raise Refusal(
                    _("Only its racers can call a rematch. `/solitaire race` starts your own.")
                )
            earlier = await races.load(transaction, race.rematch_id or 0)
            if earlier and _can_be_joined(earlier, request.at):
                raise Refusal(_("A rematch has been called already. Join it below."))
            lobby = await self._open(
                transaction, request, race.rules, race.time_limit, race.allows_live
            )
            await races.save(transaction, race._replace(rematch_id=lobby.race.id))
            return lobby

    async def join(self, race_id: int, request: Request) -> RaceState:
        async with self._database.transaction() as transaction:
            race = _in_lobby(await races.lock(transaction, race_id), request.at)
            racers = await races.racers_of(transaction, race_id)
            if request.user_id in racers:
                raise Refusal(_("You're in this race already."))
            if len(racers) >= MAX_RACERS:
                raise Refusal(_("This race is full: {most} is the most.", most=MAX_RACERS))
            await _enter(transaction, race_id, request)
            return await _state_of(transaction, race)

    async def allow_live(self, race_id: int, request: Request, *, allowed: bool) -> RaceState:
        async with self._database.transaction() as transaction:
            race = _in_lobby(await races.lock(transaction, race_id), request.at)
            state = await _state_of(transaction, race._replace(allows_live=allowed))
            if state.racers[:1] != [request.user_id]:
                raise Refusal(_("Only the host, who is first on the list, can choose that."))
            await races.save(transaction, state.race)
            return state

    async def leave(self, race_id: int, request: Request) -> RaceState:
        """After the start, leaving gives the game up, and its cards home still rank."""
        async with self._database.transaction() as transaction:
            race = _found(await races.lock(transaction, race_id))
            if request.user_id not in await races.racers_of(transaction, race_id):
                raise Refusal(_("You're not in this race."))
            if race.stage is Stage.LOBBY:
                await races.remove_racer(transaction, race_id, request.user_id)
            elif race.stage is Stage.RUNNING:
                game = await games.contest_game(transaction, race_id, request.user_id)
                if game and game.is_open:
                    await give_up(transaction, game, request.at)
        return await self.check(race_id, request.at)

    async def start(self, race_id: int, request: Request) -> RaceState:
        lobby = await races.load(self._database, race_id)
        rules = (await _ready(self._database, lobby, request)).rules
        deal, dealt = await waiting(self._pool.demand(rules), request)
        async with self._database.transaction() as transaction:
            race = await _ready(transaction, await races.lock(transaction, race_id), request)
            deadline = dealt.at + race.time_limit
            race = race._replace(stage=Stage.RUNNING, started_at=dealt.at, deadline=deadline)
            await races.save(transaction, race)
            for user_id, game_id in (await races.racers_of(transaction, race_id)).items():
                game = replace(
                    fresh_game(
                        dealt._replace(user_id=user_id, name=""), rules, deal, kinds.RACE, race_id
                    ),
                    id=game_id,
                    sealed_until=deadline,
                    buttons_only=not race.allows_live,
                    started_at=dealt.at,
                )
                await store_new_game(transaction, game, deal)
            return await _state_of(transaction, race)

    async def game_of(self, race_id: int, user_id: int) -> Game:
        if game := await games.contest_game(self._database, race_id, user_id):
            return game
        raise Refusal(_("This race began without you. `/solitaire race` starts another."))

    async def check(self, race_id: int, now: int) -> RaceState:
        """The race as it stands, ended first if it is due to end."""
        state = await _state_of(self._database, _found(await races.load(self._database, race_id)))
        if _ending(state, now) is None:
            return state
        async with self._database.transaction() as transaction:
            state = await _state_of(transaction, _found(await races.lock(transaction, race_id)))
            if stage := _ending(state, now):
                ends = (now, state.race.deadline, *(game.sealed_until for game in state.games))
                race = state.race._replace(stage=stage, deadline=min(ends))
                await races.save(transaction, race)
                await games.unseal(transaction, race_id, race.deadline)
                return await _state_of(transaction, race)
        return state

    async def running_in(self, guild_id: int, now: int) -> list[RaceState]:
        running = await races.running_in(self._database, guild_id, now)
        states = [await _state_of(self._database, race) for race in running]
        return [state for state in states if _ending(state, now) is None]

    async def unsettled(self) -> list[Race]:
        return await races.unsettled(self._database)

    async def settle(self, race_id: int) -> None:
        async with self._database.transaction() as transaction:
            await races.settle(transaction, race_id)

    async def note_message(self, race_id: int, message_id: int) -> None:
        async with self._database.transaction() as transaction:
            await races.note_message(transaction, race_id, message_id)

    async def note_gun(self, race_id: int, message_id: int) -> None:
        async with self._database.transaction() as transaction:
            await races.note_gun(transaction, race_id, message_id)

    async def _open(
        self,
        transaction: Transaction,
        request: Request,
        rules: Variant,
        time_limit: int,
        allows_live: bool = False,
    ) -> RaceState:
        if request.guild_id is None:
            raise Refusal(_("A race needs a server channel, where others can join."))
        if await races.count_lobbies(transaction, request.user_id, request.at) >= MAX_LOBBIES:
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
            message_id=None,
            time_limit=time_limit,
            started_at=None,
            deadline=request.at + LOBBY_TIME,
            rematch_id=None,
            gun_id=None,
            stage=Stage.LOBBY,
            rules=rules,
            allows_live=allows_live,
        )
        await races.insert(transaction, race)
        await _enter(transaction, race.id, request)
        return await _state_of(transaction, race)


async def _enter(transaction: Transaction, race_id: int, request: Request) -> None:
    """The game's id is made now, since it also keeps the order of joining."""
    await races.add_racer(transaction, race_id, request.user_id, new_id(request.at))
    await names.remember(transaction, request)


def _found(race: Race | None) -> Race:
    if race is None:
        raise Refusal(_("That race is no longer stored. `/solitaire race` starts another."))
    return race


def _can_be_joined(race: Race, now: int) -> bool:
    is_shown = race.message_id is not None or now < time_of(race.id) + POSTING_TIME
    return is_shown and race.stage is Stage.LOBBY and now < race.deadline


def _in_lobby(race: Race | None, now: int) -> Race:
    race = _found(race)
    if race.stage is not Stage.LOBBY or now >= race.deadline:
        if race.started_at:
            raise Refusal(_("This race has started. `/solitaire race` opens another."))
        raise Refusal(_("This lobby has closed. `/solitaire race` opens another."))
    return race


async def _ready(reader: Reader, race: Race | None, request: Request) -> Race:
    race = _in_lobby(race, request.at)
    racers = list(await races.racers_of(reader, race.id))
    if racers[:1] != [request.user_id]:
        raise Refusal(_("Only the host, who is first on the list, can start the race."))
    if len(racers) < MIN_RACERS:
        raise Refusal(
            _("A race needs at least {least} players. Wait for someone to join.", least=MIN_RACERS)
        )
    return race


async def _state_of(reader: Reader, race: Race) -> RaceState:
    racers = list(await races.racers_of(reader, race.id))
    named = await names.of(reader, race.guild_id, racers)
    return RaceState(race, racers, await games.contest_games(reader, race.id), named)


def _ending(state: RaceState, now: int) -> Stage | None:
    late = now >= state.race.deadline
    if state.race.stage is Stage.LOBBY and (late or not state.racers):
        return Stage.CANCELLED
    if state.race.stage is Stage.RUNNING and (late or not any(g.is_open for g in state.games)):
        return Stage.OVER
    return None
