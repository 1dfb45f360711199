"""One move at the channel's table: an ordinary turn, saved together with its round's end."""

from dataclasses import replace

from bot.contests.crowd import store
from bot.contests.crowd.model import Ballot, Motion
from bot.model.choice import Choice
from bot.model.game import Game
from bot.model.preferences import DEFAULT_PREFERENCES, Preference
from bot.model.request import Request
from bot.model.scene import Note, Scene, note_of
from bot.model.terms import Status
from bot.services.turn import Turn
from bot.storage import pars
from bot.storage.database import Database, Transaction, Write
from engine.forced import forced_line
from engine.moves import Line, Pile
from engine.play import apply_line


class VotedTurn(Turn):
    """The forced steps that follow a move are part of it, so that one Undo takes back them all."""

    def __init__(
        self, database: Database, game: Game, table: Request, close: Write | None = None
    ) -> None:
        super().__init__(database, replace(game, settings=Preference.AUTOPLAY), table)
        self._close = close

    async def open(self) -> Game:
        rules, position = self._game.rules, self._game.position
        if line := forced_line(rules, position, finishes=True):
            return await self._advance(line, note_of(rules, position, line))
        return self._game

    async def carry_out(self, ballot: Ballot) -> Game:
        if isinstance(ballot, Motion):
            return await (self.undo() if ballot is Motion.UNDO else self.skip())
        return await self.play(ballot)

    async def _advance(self, line: Line, note: Note, choice: Choice | None = None) -> Game:
        rules = self._game.rules
        forced = forced_line(rules, apply_line(rules, self._game.position, line), finishes=True)
        return await super()._advance(line + forced, note, choice)

    async def _refuse(self, note: Note, pile: Pile | None = None) -> Game:
        """Only the limit on moves refuses a vote that was legal. Its round must still end."""
        return await self._save(replace(self._game, scene=Scene(note)), _write_nothing, None)

    async def _save(self, after: Game, write: Write, choice: Choice | None) -> Game:
        async def write_and_close(transaction: Transaction) -> None:
            await write(transaction)
            if self._close:
                await self._close(transaction)
            if after.status is Status.WON:
                par = await pars.of(transaction, after)
                against_par = par and after.moves - (par.beaten or par.moves)
                await store.note_end(transaction, after.id, True, against_par)

        saved = await super()._save(after, write_and_close, choice)
        return replace(saved, settings=DEFAULT_PREFERENCES)


async def _write_nothing(transaction: Transaction) -> None:
    pass
