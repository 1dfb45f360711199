"""A move at the channel's table is an ordinary turn, saved together with its round's end."""

from dataclasses import replace

from bot.contests.crowd import store
from bot.contests.crowd.model import Ballot, Motion
from bot.model.choice import Choice
from bot.model.game import Game
from bot.model.request import Request
from bot.model.scene import Note, Scene, note_of
from bot.model.terms import Status
from bot.services.turn import Turn
from bot.storage import pars
from bot.storage.database import Database, Transaction, Write
from engine.forced import forced_line
from engine.moves import Line, Pile
from engine.position import Position


class VotedTurn(Turn):
    """Nobody should have to vote on a forced step, so the table even finishes by itself."""

    def __init__(
        self, database: Database, game: Game, table: Request, close: Write | None = None
    ) -> None:
        super().__init__(database, game, table)
        self._close = close

    async def open(self) -> Game:
        rules, position = self._game.rules, self._game.position
        if line := self._forced(position):
            return await self._advance(line, note_of(rules, position, line))
        return self._game

    async def carry_out(self, ballot: Ballot) -> Game:
        if isinstance(ballot, Motion):
            return await (self.undo() if ballot is Motion.UNDO else self.skip())
        return await self.play(ballot)

    def _forced(self, position: Position) -> Line:
        return forced_line(self._game.rules, position, finishes=True)

    async def _refuse(self, note: Note, pile: Pile | None = None) -> Game:
        """Only the limit on moves refuses a vote that was legal. Its round must still end."""
        return await self._save(replace(self._game, scene=Scene(note)), None, None)

    async def _save(self, after: Game, write: Write | None, choice: Choice | None) -> Game:
        async def write_and_close(transaction: Transaction) -> None:
            for each in filter(None, (write, self._close)):
                await each(transaction)
            if after.status is Status.WON:
                par = await pars.of(transaction, after)
                against_par = par and after.moves - (par.beaten or par.moves)
                await store.note_end(transaction, after.id, True, against_par)

        return await super()._save(after, write_and_close, choice)
