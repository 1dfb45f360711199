"""Other people at a table: spectators' votes and cheers, and co-op."""

from collections.abc import Collection
from dataclasses import replace

from bot.errors import Refusal
from bot.game import MINUTE, Game, Practice, Request, Scene, Seats
from bot.storage import audience, games
from bot.storage.database import Database
from engine.legal import legal_moves
from engine.moves import Move

LIVE_FOR = 30 * MINUTE
"""How long after its last move a game is listed as live."""


class Company:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def may_move(self, game: Game, request: Request) -> bool:
        if request.user_id == game.player_id:
            return True
        if game.seats is Seats.INVITED:
            crew = await audience.crew_of(self._database, game.id)
            return any(mate.user_id == request.user_id and mate.invited for mate in crew)
        return game.seats is Seats.EVERYONE

    async def live_games(self, guild_id: int, now: int) -> list[Game]:
        return await games.live_games(self._database, guild_id, now - LIVE_FOR)

    async def suggest(self, game: Game, request: Request, move: Move) -> None:
        if not (game.is_open and game.takes_suggestions):
            raise Refusal("This table isn't taking suggestions.")
        if move not in legal_moves(game.rules, game.seen):
            raise Refusal("That move isn't legal here.")
        async with self._database.transaction() as transaction:
            await audience.vote(transaction, game, request, move)

    async def cheer(self, game: Game, request: Request) -> bool:
        async with self._database.transaction() as transaction:
            return await audience.cheer(transaction, game.id, request.user_id)

    async def take_suggestions(self, game: Game, wanted: bool) -> Game:
        changed = replace(game, takes_suggestions=wanted)
        async with self._database.transaction() as transaction:
            await games.save(transaction, changed, game.revision)
        return changed

    async def set_seats(self, game: Game, seats: Seats, invited: Collection[int] = ()) -> Game:
        require_shareable(game)
        guests = set(invited) - {game.player_id}
        if seats is Seats.INVITED and not guests:
            seats = Seats.NOBODY
        notes = {
            Seats.NOBODY: "Only the player moves now.",
            Seats.INVITED: "Co-op: the invited members can move now.",
            Seats.EVERYONE: "Co-op: everyone in the channel can move now.",
        }
        changed = replace(
            game,
            revision=game.revision + 1,
            votes=0,
            seats=seats,
            mover_id=None,
            practice=game.practice if seats is Seats.NOBODY else Practice.CO_OP,
            scene=Scene(notes[seats]),
        )
        async with self._database.transaction() as transaction:
            await games.save(transaction, changed, game.revision)
            await audience.set_invited(transaction, game.id, guests)
        return changed


def require_shareable(game: Game) -> None:
    if game.private or game.guild_id is None:
        raise Refusal("Co-op needs a public table in a server, and nobody else can see this one.")
