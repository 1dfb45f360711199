"""Decides who may move at a table besides its player."""

from collections.abc import Collection
from dataclasses import replace

from bot.errors import Refusal
from bot.model.game import Game
from bot.model.request import GameRef, Request
from bot.model.scene import Event, Note, Scene
from bot.model.terms import Practice, Seats
from bot.services import gate, lifecycle
from bot.services.gate import Needs
from bot.storage import coop
from bot.storage.database import Database
from engine.message import _


class CoOp:
    def __init__(self, database: Database) -> None:
        self._database = database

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
            return await lifecycle.commit(
                self._database, stored, changed, lambda to: coop.set_invited(to, stored.id, guests)
            )


def require_shareable(game: Game) -> None:
    if game.private or game.guild_id is None:
        raise Refusal(
            _("Co-op needs a public table in a server, and nobody else can see this one.")
        )
