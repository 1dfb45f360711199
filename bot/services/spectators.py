"""Spectators vote and cheer without waiting for a game's lock, and guests are seated."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from bot.errors import Refusal, Stale
from bot.model.choice import Choice, line_of, tapped_choice
from bot.model.clock import MINUTE
from bot.model.game import Game
from bot.model.request import GameRef, Request
from bot.model.scene import Event, Note, Scene
from bot.model.terms import Practice, Seats
from bot.services import gate, lifecycle
from bot.services.gate import Needs
from bot.storage import games, members, spectators
from bot.storage.database import Database
from engine.message import _, words_of
from engine.moves import Pile
from engine.play import IllegalMove

LIVE_FOR = 30 * MINUTE
"""A game is listed as live for this long after its last move."""


class Spectators:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def live_games(self, guild_id: int, now: int) -> list[Game]:
        return await games.live_games(self._database, guild_id, now - LIVE_FOR)

    async def watch(self, game: GameRef, request: Request) -> Game:
        return await gate.admit(self._database, request, game, Needs.SIGHT)

    async def suggest(self, game: GameRef, request: Request, move: Choice | Pile) -> Game:
        """Vote for a move, or for whatever a press on a pile would play."""
        watched = await self.watch(game, request)
        if watched.kind.is_contest or not (watched.is_open and watched.takes_suggestions):
            raise Refusal(_("This table isn't taking suggestions."))
        if watched.revision != game.revision:
            raise Stale
        choice = _chosen(watched, move)
        async with self._database.transaction() as transaction:
            await games.hold(transaction, watched.id)
            await members.remember_name(transaction, request)
            await spectators.vote(transaction, watched, request, choice)
        return await gate.load(self._database, watched.id)

    async def cheer(self, game: GameRef, request: Request) -> bool:
        """Return false if they had cheered already."""
        watched = await self.watch(game, request)
        async with self._database.transaction() as transaction:
            await games.hold(transaction, watched.id)
            await members.remember_name(transaction, request)
            return await spectators.cheer(transaction, watched.id, request.user_id, request.at)

    async def take_suggestions(self, game: GameRef, request: Request, wanted: bool) -> Game:
        async with gate.acting(self._database, request, game, Needs.OPEN) as stored:
            changed = replace(stored, takes_suggestions=wanted)
            return await lifecycle.commit(self._database, stored, changed)

    async def set_seats(
        self, game: GameRef, request: Request, seats: Seats, invited: Collection[int] = ()
    ) -> Game:
        async with gate.acting(self._database, request, game, Needs.OPEN) as stored:
            require_shareable(stored)
            guests = set(invited) - {stored.player_id}
            if seats is Seats.INVITED and not guests:
                seats = Seats.NOBODY
            changed = replace(
                stored,
                revision=stored.revision + 1,
                seats=seats,
                mover_id=None,
                practice=stored.practice or (None if seats is Seats.NOBODY else Practice.CO_OP),
                scene=Scene(Note(Event.SEATS_CHANGED)),
            )
            invite = partial(spectators.set_invited, game_id=stored.id, user_ids=guests)
            return await lifecycle.commit(self._database, stored, changed, invite)


def _chosen(game: Game, move: Choice | Pile) -> Choice:
    if isinstance(move, Pile):
        try:
            return tapped_choice(game.rules, game.seen, move, game.scene.advice)
        except IllegalMove as reason:
            raise Refusal(words_of(reason)) from None
    if line_of(game.rules, game.seen, move) is None:
        raise Refusal(_("That move isn't legal here."))
    return move


def require_shareable(game: Game) -> None:
    if not game.can_be_shared:
        raise Refusal(
            _("Co-op needs a public table in a server, and nobody else can see this one.")
        )
