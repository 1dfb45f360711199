"""The channel's table, where the vote plays the move."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.errors import Refusal, Stale
from bot.model import kinds
from bot.model.choice import line_of
from bot.model.crowd import (
    NOBODY,
    RECENT_ROUNDS,
    ROUND_TIME,
    Ballot,
    CrowdView,
    Motion,
    Vote,
    winner_of,
)
from bot.model.game import Game
from bot.model.request import GameRef, Ref, Request
from bot.services import gate, lifecycle
from bot.services.deal_pool import DealPool
from bot.services.gate import Needs
from bot.services.limits import Limits
from bot.services.voted_turn import VotedTurn
from bot.storage import crowds, names, passes, servers, strikes
from bot.storage.database import Database, Reader, Transaction
from bot.workers.renderer import Renderer
from engine.games import find_rules
from engine.message import _
from engine.variant import Variant

CARRIERS_NAMED = 5
VOTES_AT_ONCE = 3
"""A table's votes take turns for one row. The rest wait here, where they hold no connection."""


class Crowds:
    def __init__(
        self, database: Database, pool: DealPool, limits: Limits, renderer: Renderer
    ) -> None:
        self._database, self._pool = database, pool
        self._limits, self._renderer = limits, renderer
        self._dealing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._booths: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    async def table(
        self, request: Request, rules: Variant | None, after: int | None = None
    ) -> Game:
        """Return the channel's game, dealt now if it has none. Pages at `after` follow to it."""
        database, channel_id = self._database, request.channel_id
        await _require_public(database, request)
        async with self._dealing.setdefault(channel_id, asyncio.Lock()):
            if not await crowds.open_in_channel(database, channel_id):
                with suppress(Stale):  # Another process has dealt one.
                    await self._deal(request, rules or find_rules())
        async with database.transaction() as transaction:
            game_id = await crowds.open_in_channel(transaction, channel_id)
            game = await gate.load(transaction, game_id or 0)
            if after:
                await passes.lead_on(transaction, after, game)
        return game

    async def under_way(self, guild_id: int) -> list[Game]:
        game_ids = await crowds.open_in_server(self._database, guild_id)
        return [await gate.load(self._database, game_id) for game_id in game_ids]

    async def vote(self, game: GameRef, request: Request, ballot: Ballot) -> Game:
        """Returns the game as it then stands, which is a move on if the vote ended its round."""
        database = self._database
        # Read before the game, so that a vote on an old position cannot join a newer round.
        number = (await crowds.round_of(database, game.id)).number
        seen = await gate.admit(database, request, game, Needs.SIGHT)
        if not (seen.kind.by_vote and seen.is_open and seen.revision == game.revision):
            raise Stale
        await _require_public(database, request)
        if await strikes.is_banned(database, seen.guild_id, request.user_id):
            raise Refusal(
                _("An admin has taken you off this server's boards, so you have no vote.")
            )
        if not _is_legal(seen, ballot):
            raise Refusal(_("That move isn't legal here."))
        booths = self._booths.setdefault(seen.id, asyncio.Semaphore(VOTES_AT_ONCE))
        async with booths, database.transaction() as transaction:
            round_ = await crowds.lock_round(transaction, seen.id, number)
            await names.remember(transaction, request)
            await crowds.vote(transaction, seen.id, round_.number, request, ballot)
            votes = await crowds.votes_at(transaction, seen.id, number - RECENT_ROUNDS)
            before, round_ = round_, round_.after_vote(votes, request.at)
            if round_ != before:
                await crowds.set_deadline(transaction, seen.id, round_)
        if round_.deadline is not None and round_.deadline <= request.at:
            return await self.close_round(seen.id, request.at)
        return seen

    async def rounds_due_by(self, until: int) -> list[tuple[int, int, int]]:
        return await crowds.due_by(self._database, until)

    async def close_round(self, game_id: int, now: int) -> Game:
        """Play the leading vote, if the round's time is up and no other process has."""
        game = await gate.load(self._database, game_id)
        table = _as_the_table(game, now)
        with suppress(Stale):
            async with gate.acting(self._database, table, Ref(game_id), Needs.OPEN) as stored:
                return await self._close(stored, table)
        return await gate.load(self._database, game_id)

    async def _close(self, game: Game, table: Request) -> Game:
        database, round_ = self._database, await crowds.round_of(self._database, game.id)
        if round_.deadline is None or table.at < round_.deadline:
            return game
        tallies = round_.tallies(await _valid_votes(database, game, round_.number), game.seen)
        stuck = any(tally.ballot is Motion.GIVE_UP for tally in tallies) and (
            await self._renderer.in_thread(lambda: game.rules.is_stuck(game.seen))
        )
        winner = winner_of(tallies, is_stuck=stuck)
        following = round_.next(tallies, max(table.at, game.updated_at))

        async def close(transaction: Transaction) -> None:
            await crowds.begin_round(
                transaction, game.id, following, winner.voters if winner else ()
            )

        if winner and winner.ballot is not Motion.GIVE_UP:
            return await VotedTurn(database, game, table, close).carry_out(winner.ballot)
        async with database.transaction() as transaction:
            if winner:
                game = await lifecycle.give_up(transaction, game, table.at)
                await crowds.note_end(transaction, game.id, False, None)
            await close(transaction)
        return game

    async def _deal(self, request: Request, rules: Variant) -> None:
        self._limits.new_games.spend(request.user_id, request.at)
        deal = await self._pool.demand(rules)
        table = request._replace(user_id=NOBODY, name="", live=False)
        game = replace(
            lifecycle.fresh_game(table, rules, deal, kinds.CROWD), shown_in=request.guild_id
        )
        async with self._database.transaction() as transaction:
            game = await lifecycle.store_new_game(transaction, game, deal)
            await crowds.insert(transaction, game)
        await VotedTurn(self._database, game, table).open()


async def view_of_crowd(reader: Reader, game: Game) -> CrowdView:
    if not game.is_open:
        voters = await _valid_votes(reader, game, 0)
        carriers = sorted((v for v in voters if v.carried), key=lambda v: (-v.carried, v.at))
        record = await crowds.record_until(reader, game.guild_id or 0, game.ended_at or 0)
        return CrowdView(carriers=carriers[:CARRIERS_NAMED], record=record)
    round_ = await crowds.round_of(reader, game.id)
    awaits_company = (round_.deadline or 0) > round_.began_at + ROUND_TIME
    tallies = round_.tallies(await _valid_votes(reader, game, round_.number), game.seen)
    return CrowdView(round_.deadline, awaits_company, tallies)


async def _valid_votes(reader: Reader, game: Game, since_round: int) -> list[Vote]:
    """Without those of members who have been banned since."""
    votes = await crowds.votes_at(reader, game.id, since_round)
    banned = await strikes.banned_among(reader, game.guild_id or 0, (v.user_id for v in votes))
    return [vote for vote in votes if vote.user_id not in banned]


async def _require_public(reader: Reader, request: Request) -> None:
    if request.guild_id is None:
        raise Refusal(_("The channel's table needs a server, where others can vote."))
    server = await servers.load(reader, request.guild_id)
    if not server.allows_public(request):
        raise Refusal(
            _("Public tables go in {channel}.", channel=f"<#{server.public_channels[0]}>")
        )


def _is_legal(game: Game, ballot: Ballot) -> bool:
    if ballot is Motion.UNDO:
        return game.depth > 0
    if ballot is Motion.SKIP:
        return game.rules.draw > 0 and game.rules.can_draw(game.seen)
    return isinstance(ballot, Motion) or line_of(game.rules, game.seen, ballot) is not None


def _as_the_table(game: Game, now: int) -> Request:
    return Request(0, NOBODY, game.guild_id, game.channel_id, now)
