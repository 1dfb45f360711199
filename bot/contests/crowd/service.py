"""This service deals the channel's table, takes its votes, and closes its rounds."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.contests.crowd import store
from bot.contests.crowd.model import (
    CROWD,
    RECENT_ROUNDS,
    Ballot,
    CrowdView,
    Motion,
    Vote,
    winner_of,
)
from bot.contests.crowd.turn import VotedTurn
from bot.errors import Refusal, Stale
from bot.model.choice import line_of
from bot.model.game import Game
from bot.model.orders import Order
from bot.model.request import GameRef, Ref, Request
from bot.model.terms import NOBODY
from bot.model.view import Suggestion, TableView
from bot.services import gate, lifecycle
from bot.services.contest import Contest
from bot.services.deal_pool import DealPool
from bot.services.gate import Needs
from bot.services.limits import Limits
from bot.services.servers import Servers
from bot.services.tables import SUGGESTIONS_SHOWN, Tables
from bot.storage import members, passes, strikes, table_posts
from bot.storage.database import Database, Transaction
from engine.games import find_rules
from engine.message import _
from engine.variant import Variant

CARRIERS_NAMED = 5
VOTES_AT_ONCE = 3
"""A table's votes take turns for one row. The rest wait here, where they hold no connection."""


class Crowds(Contest):
    kinds = (CROWD,)

    def __init__(
        self, database: Database, pool: DealPool, limits: Limits, tables: Tables, servers: Servers
    ) -> None:
        super().__init__(database)
        self._pool, self._limits, self._tables, self._servers = pool, limits, tables, servers
        self._dealing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._voting: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    async def table(
        self, request: Request, rules: Variant | None, after: int | None = None
    ) -> Game:
        """Return the channel's game, dealt now if it has none. Pages at `after` follow to it."""
        database, channel_id = self._database, request.channel_id
        await self._require_public(request)
        async with self._dealing.setdefault(channel_id, asyncio.Lock()):
            if not await store.open_in_channel(database, channel_id):
                with suppress(Stale):  # Another process has dealt one.
                    await self._deal(request, rules or find_rules())
        async with database.transaction() as transaction:
            game_id = await store.open_in_channel(transaction, channel_id)
            game = await gate.load(transaction, game_id)
            if after:
                await passes.lead_on(transaction, after, game)
            if request.live:
                await table_posts.ask_for_message(transaction, game.post)
        return game

    async def under_way(self, guild_id: int) -> list[Game]:
        game_ids = await store.open_in_server(self._database, guild_id)
        return [await gate.load(self._database, game_id) for game_id in game_ids]

    async def vote(
        self, ref: GameRef, request: Request, ballot: Ballot
    ) -> tuple[Game, CrowdView | None]:
        """Return the game and its round or, if this vote ended the round, the game a move on."""
        game = await gate.admit(self._database, request, ref, Needs.SIGHT)
        if not (game.kind is CROWD and game.is_open and game.revision == ref.revision):
            raise Stale
        await self._require_public(request)
        is_banned = await strikes.bans_in(self._database, game.guild_id)
        if is_banned(request.user_id):
            raise Refusal(
                _("An admin has taken you off this server's boards, so you have no vote.")
            )
        if not _is_legal(game, ballot):
            raise Refusal(_("That move isn't legal here."))
        is_stuck = ballot is Motion.GIVE_UP and await self._tables.is_stuck(game.rules, game.seen)
        queue = self._voting.setdefault(game.id, asyncio.Semaphore(VOTES_AT_ONCE))
        async with queue, self._database.transaction() as transaction:
            before = await store.lock_round(transaction, game)
            await members.remember_name(transaction, request)
            await store.vote(transaction, game.id, before.number, request, ballot)
            cast = await store.votes_at(transaction, game.id, before.number - RECENT_ROUNDS)
            votes = [vote for vote in cast if not is_banned(vote.user_id)]
            winner = winner_of(before.tallies(votes, game.seen), votes, is_stuck=is_stuck)
            round_ = before.after_vote(votes, request.at, has_winner=winner is not None)
            if round_ != before:
                await store.set_deadline(transaction, game.id, round_)
        if round_.deadline is not None and round_.deadline <= request.at:
            return await self.close_round(game.id, request.at), None
        return game, CrowdView.of_round(round_, votes, game.seen)

    async def rounds_due_by(self, until: int) -> Sequence[Sequence[int]]:
        """Return each such round's game, server and deadline."""
        return await store.due_by(self._database, until)

    async def close_round(self, game_id: int, now: int) -> Game:
        """Play the leading vote, if the round's time is up and no other process has."""
        game = await gate.load(self._database, game_id)
        table = Request(0, NOBODY, game.guild_id, game.channel_id, now)
        with suppress(Stale):
            async with gate.acting(self._database, table, Ref(game_id), Needs.OPEN) as stored:
                return await self._close(stored, table)
        return await gate.load(self._database, game_id)

    async def dress(self, table: TableView, game: Game) -> TableView:
        crowd = table.extra if isinstance(table.extra, CrowdView) else await self._read(game)
        moves = [
            Suggestion(ballot, len(voters))
            for ballot, voters in crowd.tallies
            if not isinstance(ballot, Motion)
        ]
        people = {tally.voters[0] for tally in crowd.tallies[:1]}
        people |= {vote.user_id for vote in crowd.carriers}
        named = {**table.names, **await members.names_of(self._database, game.guild_id, people)}
        return table._replace(extra=crowd, suggestions=moves[:SUGGESTIONS_SHOWN], names=named)

    async def _read(self, game: Game) -> CrowdView:
        database = self._database
        round_ = await store.round_of(database, game.id)
        votes = await self._valid_votes(game, round_.number)
        if game.is_open:
            return CrowdView.of_round(round_, votes, game.seen)
        carriers = sorted((v for v in votes if v.carried), key=lambda v: (-v.carried, v.at))
        record = await store.record_until(database, game.guild_id or 0, game.ended_at or 0)
        return CrowdView(carriers=carriers[:CARRIERS_NAMED], record=record)

    async def _close(self, game: Game, table: Request) -> Game:
        database, round_ = self._database, await store.round_of(self._database, game.id)
        if round_.deadline is None or table.at < round_.deadline:
            return game
        votes = await self._valid_votes(game, round_.number)
        tallies = round_.tallies(votes, game.seen)
        is_stuck = any(tally.ballot is Motion.GIVE_UP for tally in tallies) and (
            await self._tables.is_stuck(game.rules, game.seen)
        )
        winner = winner_of(tallies, votes, is_stuck=is_stuck)
        played = winner if winner and winner.ballot is not Motion.GIVE_UP else None
        at = max(table.at, game.updated_at)
        following = round_.next(tallies, at, has_winner=winner is not None)

        async def close(transaction: Transaction) -> None:
            await store.begin_round(
                transaction, game.id, following, played.voters if played else ()
            )

        if played:
            return await VotedTurn(database, game, table, close).carry_out(played.ballot)
        async with database.transaction() as transaction:
            if winner:
                game = await lifecycle.give_up(transaction, game, table.at)
                await store.note_end(transaction, game.id, False, None)
            await close(transaction)
        return game

    async def _deal(self, request: Request, rules: Variant) -> None:
        self._limits.new_games.spend(request)
        deal, dealt = await lifecycle.with_arrival(self._pool.demand(Order(rules)), request)
        table = dealt._replace(user_id=NOBODY, name="", live=False)
        game = replace(lifecycle.fresh_game(table, rules, deal, CROWD), shown_in=request.guild_id)
        async with self._database.transaction() as transaction:
            game = await lifecycle.store_new_game(transaction, table, game, deal)
            await store.insert(transaction, game)
        await VotedTurn(self._database, game, table).open()

    async def _valid_votes(self, game: Game, since_round: int) -> list[Vote]:
        """The votes of members who have been banned since are left out."""
        votes = await store.votes_at(self._database, game.id, since_round)
        is_banned = await strikes.bans_in(self._database, game.guild_id)
        return [vote for vote in votes if not is_banned(vote.user_id)]

    async def _require_public(self, request: Request) -> None:
        if request.guild_id is None:
            raise Refusal(_("The channel's table needs a server, where others can vote."))
        await self._servers.require_public(request)


def _is_legal(game: Game, ballot: Ballot) -> bool:
    if ballot is Motion.UNDO:
        return game.depth > 0
    if ballot is Motion.SKIP:
        return game.rules.draw > 0 and game.rules.can_draw(game.seen)
    return isinstance(ballot, Motion) or line_of(game.rules, game.seen, ballot) is not None
