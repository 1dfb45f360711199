"""Races: one deal and one starting time, each racer on a private table."""

from dataclasses import replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.game import MINUTE, Game, Kind, Request
from bot.services.dealer import fresh_game, give_up, seat
from bot.services.limits import Limits
from bot.services.pool import Pool
from bot.storage import games, races
from bot.storage.database import Database, Reader, Transaction
from bot.storage.races import Race, Stage
from engine.rules import Rules

MIN_RACERS, MAX_RACERS = 2, 8
LOBBY_TIME = 15 * MINUTE
MAX_LOBBIES = 3


class Field(NamedTuple):
    """A race and its people."""

    race: Race
    racers: list[int]
    """In the order that they joined. The first is the host."""
    games: list[Game]
    """The leader's first. Empty until the start."""


class Races:
    def __init__(self, database: Database, pool: Pool, limits: Limits) -> None:
        self._database = database
        self._pool = pool
        self._limits = limits

    async def open_lobby(self, request: Request, rules: Rules, time_limit: int) -> Field:
        async with self._database.transaction() as transaction:
            return await self._open(transaction, request, rules, time_limit)

    async def rematch(self, race_id: int, request: Request) -> Field:
        async with self._database.transaction() as transaction:
            race = _found(await races.lock(transaction, race_id))
            if request.user_id not in await races.racers_of(transaction, race_id):
                raise Refusal(
                    "Only its racers can call a rematch. `/solitaire race` starts your own."
                )
            earlier = await races.load(transaction, race.rematch_id or 0)
            if earlier and earlier.stage is Stage.LOBBY:
                raise Refusal("A rematch has been called already. Join it below.")
            await races.save(transaction, race._replace(rematch_id=request.id))
            return await self._open(transaction, request, race.rules, race.time_limit)

    async def join(self, race_id: int, request: Request) -> Field:
        async with self._database.transaction() as transaction:
            race = _in_lobby(await races.lock(transaction, race_id), request.at)
            racers = await races.racers_of(transaction, race_id)
            if request.user_id in racers:
                raise Refusal("You're in this race already.")
            if len(racers) >= MAX_RACERS:
                raise Refusal(f"This race is full: {MAX_RACERS} is the most.")
            await races.add_racer(transaction, race_id, request.user_id, request.id)
            return await _field(transaction, race)

    async def leave(self, race_id: int, request: Request) -> Field:
        """After the start, leaving gives the game up, and its cards home still rank."""
        async with self._database.transaction() as transaction:
            race = _found(await races.lock(transaction, race_id))
            if request.user_id not in await races.racers_of(transaction, race_id):
                raise Refusal("You're not in this race.")
            if race.stage is Stage.LOBBY:
                await races.remove_racer(transaction, race_id, request.user_id)
            elif race.stage is Stage.RUNNING:
                game = await games.contest_game(transaction, race_id, request.user_id)
                if game and game.is_open:
                    await give_up(transaction, game, request.at)
        return await self.check(race_id, request.at)

    async def start(self, race_id: int, request: Request) -> Field:
        lobby = await races.load(self._database, race_id)
        rules = (await _ready(self._database, lobby, request)).rules
        deal = await self._pool.demand(rules)
        async with self._database.transaction() as transaction:
            race = await _ready(transaction, await races.lock(transaction, race_id), request)
            deadline = request.at + race.time_limit
            race = race._replace(stage=Stage.RUNNING, started_at=request.at, deadline=deadline)
            await races.save(transaction, race)
            for user_id, game_id in (await races.racers_of(transaction, race_id)).items():
                game = replace(
                    fresh_game(request._replace(id=game_id, user_id=user_id), rules, deal),
                    kind=Kind.RACE,
                    contest_id=race_id,
                    sealed_until=deadline,
                    private=True,
                    started_at=request.at,
                )
                await seat(transaction, game, deal)
            return await _field(transaction, race)

    async def game_of(self, race_id: int, user_id: int) -> Game:
        if game := await games.contest_game(self._database, race_id, user_id):
            return game
        raise Refusal("This race began without you. `/solitaire race` starts another.")

    async def check(self, race_id: int, now: int) -> Field:
        """The race as it stands, ended first if it is due to end."""
        field = await _field(self._database, _found(await races.load(self._database, race_id)))
        if _ending(field, now) is None:
            return field
        async with self._database.transaction() as transaction:
            field = await _field(transaction, _found(await races.lock(transaction, race_id)))
            if stage := _ending(field, now):
                race = field.race._replace(stage=stage, deadline=min(now, field.race.deadline))
                await races.save(transaction, race)
                await games.unseal(transaction, race_id, race.deadline)
                return field._replace(race=race)
        return field

    async def unsettled(self) -> list[Race]:
        return await races.unsettled(self._database)

    async def settle(self, race_id: int) -> None:
        async with self._database.transaction() as transaction:
            await races.settle(transaction, race_id)

    async def note_message(self, race_id: int, message_id: int) -> None:
        async with self._database.transaction() as transaction:
            await races.note_message(transaction, race_id, message_id)

    async def _open(
        self, transaction: Transaction, request: Request, rules: Rules, time_limit: int
    ) -> Field:
        if request.guild_id is None:
            raise Refusal("A race needs a server channel, where others can join.")
        if await races.count_lobbies(transaction, request.user_id, request.at) >= MAX_LOBBIES:
            raise Refusal(
                f"You're waiting in {MAX_LOBBIES} lobbies already. Start or leave one first."
            )
        self._limits.new_games.spend(request.user_id, request.at)
        race = Race(
            id=request.id,
            guild_id=request.guild_id,
            channel_id=request.channel_id,
            message_id=None,
            time_limit=time_limit,
            started_at=None,
            deadline=request.at + LOBBY_TIME,
            rematch_id=None,
            stage=Stage.LOBBY,
            rules=rules,
        )
        await races.insert(transaction, race)
        await races.add_racer(transaction, race.id, request.user_id, request.id)
        return Field(race, [request.user_id], [])


def _found(race: Race | None) -> Race:
    if race is None:
        raise Refusal("That race is no longer stored. `/solitaire race` starts another.")
    return race


def _in_lobby(race: Race | None, now: int) -> Race:
    race = _found(race)
    if race.stage is not Stage.LOBBY or now >= race.deadline:
        what = "This race has started" if race.started_at else "This lobby has closed"
        raise Refusal(f"{what}. `/solitaire race` opens another.")
    return race


async def _ready(reader: Reader, race: Race | None, request: Request) -> Race:
    race = _in_lobby(race, request.at)
    racers = list(await races.racers_of(reader, race.id))
    if racers[:1] != [request.user_id]:
        raise Refusal("Only the host, who is first on the list, can start the race.")
    if len(racers) < MIN_RACERS:
        raise Refusal(f"A race needs at least {MIN_RACERS} players. Wait for someone to join.")
    return race


async def _field(reader: Reader, race: Race) -> Field:
    racers = list(await races.racers_of(reader, race.id))
    return Field(race, racers, await games.contest_games(reader, race.id))


def _ending(field: Field, now: int) -> Stage | None:
    late = now >= field.race.deadline
    if field.race.stage is Stage.LOBBY and (late or not field.racers):
        return Stage.CANCELLED
    if field.race.stage is Stage.RUNNING and (late or not any(g.is_open for g in field.games)):
        return Stage.OVER
    return None
