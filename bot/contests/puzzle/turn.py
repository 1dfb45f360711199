"""A press in a puzzle is an ordinary turn, judged before it is saved."""

from dataclasses import replace
from functools import partial

from bot.contests.puzzle import store
from bot.contests.puzzle.model import trap_in, with_trap
from bot.model.choice import Choice
from bot.model.game import Game
from bot.model.request import Request
from bot.model.scene import Note
from bot.model.terms import Practice
from bot.services.turn import Turn
from bot.storage.database import Database, Transaction, Write
from bot.storage.outdating import outdate_games
from bot.workers.pool import Workers
from engine.assists import autoplay
from engine.moves import Line, Pile
from engine.play import apply_line
from engine.position import Position
from engine.puzzles.judge import Judgement, Outcome, finish, judge

JUDGE_SECONDS = 5


class PuzzleTurn(Turn):
    """Safe cards always go home, a solved puzzle finishes itself, and a lost one waits for Undo."""

    def __init__(self, judges: Workers, database: Database, game: Game, request: Request) -> None:
        super().__init__(database, game, request)
        self._judges = judges
        self._judgement = Judgement(Outcome.OPEN)

    def _forced(self, position: Position) -> Line:
        """An idle draw could cost the try, so no other step is forced."""
        return autoplay(self._game.rules, position)

    async def _refuse(self, note: Note, pile: Pile | None = None) -> Game:
        return self._game if trap_in(self._game.scene) else await super()._refuse(note, pile)

    async def _advance(self, line: Line, note: Note, choice: Choice | None = None) -> Game:
        game = self._game
        if trap_in(game.scene):
            return game
        position = apply_line(game.rules, game.position, line)
        search = partial(judge, game.rules, position)
        self._judgement = await self._judges.run(search, JUDGE_SECONDS)
        if self._judgement.outcome is Outcome.SOLVED:
            line += finish(game.rules, position) or ()
        return await super()._advance(line, note, choice)

    async def _save(self, after: Game, write: Write, choice: Choice | None) -> Game:
        outcome, trap = self._judgement.outcome, self._judgement.trap
        if trap:
            scene = with_trap(after.scene, trap)
            after = replace(after, scene=scene, practice=after.practice or Practice.RETRY)

        async def write_with_outcome(transaction: Transaction) -> None:
            await write(transaction)
            if outcome is Outcome.UNSETTLED:
                await store.withdraw(transaction, after.contest_id or 0)
            elif outcome is Outcome.LOST and not self._game.practice:
                await store.note_miss(transaction, after)
                await outdate_games(transaction, "id = ?", after.id)

        return await super()._save(after, write_with_outcome, choice)
