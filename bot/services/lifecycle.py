"""Games begin, move on and end here. Whoever calls these has been through the gate."""

import time
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import add
from typing import TypeVar

from bot.errors import Refusal, StorageUnavailable
from bot.model.choice import Choice, facts_of_choice, line_of
from bot.model.clock import SECOND, new_id
from bot.model.game import Game
from bot.model.kinds import SOLO, Kind
from bot.model.request import Request
from bot.model.scene import Event, Note, Scene
from bot.model.terms import Aids, Practice, Status
from bot.model.view import Suggestion
from bot.storage import games, history, members, results, servers, spectators, strikes
from bot.storage.database import Database, Transaction, Write
from engine.cards import UNSEEN
from engine.deals import Deal
from engine.position import Position
from engine.variant import Variant

T = TypeVar("T")


async def with_arrival(dealing: Awaitable[T], request: Request) -> tuple[T, Request]:
    """Return a deal, with the request as of its arrival, so that no clock pays for a search."""
    began = time.monotonic()
    dealt = await dealing
    return dealt, request._replace(at=request.at + int(time.monotonic() - began) * SECOND)


def fresh_game(
    request: Request,
    rules: Variant,
    deal: Deal,
    kind: Kind = SOLO,
    contest_id: int | None = None,
) -> Game:
    position = deal.start(rules)
    return Game(
        id=new_id(request.at),
        player_id=request.user_id,
        player_name=request.name,
        guild_id=request.guild_id,
        rules=rules,
        position=position,
        channel_id=request.channel_id,
        updated_at=request.at,
        kind=kind,
        contest_id=contest_id,
        private=kind.private,
        code=deal.code,
        proven=bool(deal.solution),
        aids=Aids(),
        # With nothing hidden, the game could be worked out before the first move.
        started_at=request.at if position.all_showing else None,
    )


async def store_new_game(
    transaction: Transaction, request: Request, game: Game, deal: Deal
) -> Game:
    game = replace(
        game,
        season=(await servers.load(transaction, game.guild_id)).season,
        preferences=await members.preferences_of(transaction, game.player_id),
    )
    may_welcome = game.kind.in_stats and not game.scene.note
    if may_welcome and not await games.has_played(transaction, game.player_id, game.rules.game):
        game = replace(game, scene=Scene(Note(Event.FIRST_GAME)))
    if game.practice:
        await _spoil_attempts_at(transaction, game.player_id, deal)
    await members.remember_name(transaction, request)
    await strikes.set_departed(transaction, game.guild_id, game.player_id, request.at, False)
    await games.insert(transaction, game)
    await history.begin(transaction, game.id, deal)
    if await strikes.is_banned(transaction, game.guild_id, game.player_id):
        await strikes.mark_one(transaction, game.id, strikes.Strike.BAN, True)
        return replace(game, struck=True)
    return game


async def _spoil_attempts_at(transaction: Transaction, player_id: int, deal: Deal) -> None:
    """Otherwise a member could begin a challenge, rehearse it by its code, and then finish it."""
    for game in await games.on_deck(transaction, player_id, deal.deck):
        if game.is_open and game.player_id == player_id and not game.practice:
            spoilt = replace(game, practice=Practice.RETRY, revision=game.revision + 1)
            await games.save(transaction, game, spoilt)


def taken_back(game: Game, request: Request, position: Position, presses: int) -> Game:
    earlier = replace(
        moved_on(game, request),
        position=position,
        depth=game.depth - presses,
        redos=game.redos + presses,
    )
    peeked = _unseen_in(earlier.seen) > _unseen_in(game.seen)
    return aided(earlier, Aids(undos=presses, peeks=peeked))


def aided(game: Game, more: Aids) -> Game:
    return replace(game, aids=game.aids and Aids._make(map(add, game.aids, more)))


def moved_on(game: Game, request: Request) -> Game:
    """Return the game at its next revision, which leaves the old buttons stale."""
    return replace(
        game,
        revision=game.revision + 1,
        updated_at=max(request.at, game.updated_at),  # Interactions can arrive out of order.
        mover_id=request.user_id if game.has_guests else None,
        live=game.live or request.live,
        votes=0,
    )


async def commit(
    database: Database,
    before: Game,
    after: Game,
    also: Write | None = None,
    *,
    played: Choice | None = None,
) -> Game:
    """Save a change to an open game. Votes go on to a new revision if they still mean the same."""
    kept: list[Suggestion] = []
    if before.votes and after.is_open and after.revision != before.revision:
        kept = list(_still_good(await spectators.suggestions(database, before), before, after))
        kept = [suggestion for suggestion in kept if suggestion.move != played]
        after = replace(after, votes=sum(suggestion.votes for suggestion in kept))

    async with database.transaction() as transaction:
        await games.save(transaction, before, after)
        if kept:
            choices = (suggestion.move for suggestion in kept)
            await spectators.carry_votes(transaction, before, after.revision, choices)
        if also:
            await also(transaction)
    if after.kind.seal and not after.is_open:
        # In a transaction of its own, so that of two who finish together, one sees the other.
        with suppress(StorageUnavailable):  # The move is saved, and the seal has its own end.
            async with database.transaction() as transaction:
                after = await _unseal_if_last(transaction, after)
    return after


def _still_good(votes: Sequence[Suggestion], before: Game, after: Game) -> Iterator[Suggestion]:
    rules, then, now = before.rules, before.seen, after.seen
    for suggestion in votes:
        if line_of(rules, now, suggestion.move):
            meant, means = (facts_of_choice(rules, seen, suggestion.move) for seen in (then, now))
            if (meant and (meant.card, meant.partner)) == (means and (means.card, means.partner)):
                yield suggestion


async def give_up(transaction: Transaction, game: Game, at: int) -> Game:
    ended = replace(
        game,
        status=Status.GIVEN_UP,
        revision=game.revision + 1,
        ended_at=max(at, game.updated_at),
        scene=Scene(),
        redos=0,
        votes=0,
    )
    await games.save(transaction, game, ended)
    await history.fold(transaction, game.id)
    return await _unseal_if_last(transaction, ended)


async def _unseal_if_last(transaction: Transaction, game: Game) -> Game:
    """Lift the seal at once, so that the last to finish has nothing to wait for."""
    seal, contest_id = game.kind.seal, game.contest_id
    if not (seal and seal.lifts_early_with and contest_id):
        return game
    played = await results.in_contest(transaction, contest_id)
    if len(played) < seal.lifts_early_with or any(r.ended_at is None for r in played):
        return game
    ended_at = min(game.sealed_until, max(result.ended_at or 0 for result in played))
    await games.seal_until(transaction, contest_id, ended_at)
    return replace(game, sealed_until=ended_at)


def require_unsealed(game: Game, now: int, what: str) -> None:
    if game.kind.seal and game.is_sealed(now):
        raise Refusal(game.kind.seal.refusal(what))


def _unseen_in(seen: Position) -> int:
    return sum(pile.count(UNSEEN) for pile in (*seen.columns, seen.stock))
