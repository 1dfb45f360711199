"""The library supplies the starters that come with the bot, and more as those are used."""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files

from bot.contests.puzzle import store
from bot.errors import Refusal
from bot.storage.database import Database, Reader
from bot.workers.jobs import find_puzzle, measure_puzzle
from bot.workers.pool import Workers
from engine.grade import Grade
from engine.message import _
from engine.puzzles.judge import Puzzle, parse_puzzle

RESERVE = 15
"""At each level, so many puzzles that nobody has seen are kept ready."""
MINING_SECONDS = 15
MEASURING_SECONDS = 60


def starters() -> list[Puzzle]:
    lines = files("bot.contests.puzzle").joinpath("starters.jsonl").read_text("utf-8").splitlines()
    return list(map(parse_puzzle, lines))


class PuzzleLibrary:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._has_starters = False

    async def take(self, pick: Callable[[Reader], Awaitable[int]]) -> tuple[int, Puzzle]:
        """Return the id of a picked puzzle, and the puzzle. A damaged one is withdrawn."""
        await self.add_starters()
        while puzzle_id := await pick(self._database):
            if puzzle := await store.load(self._database, puzzle_id):
                await store.mark_offered(self._database, puzzle_id)
                return puzzle_id, puzzle
            await store.withdraw(self._database, puzzle_id)
        raise Refusal(_("You have tried every puzzle that I have. Give me a minute to find more."))

    async def short_levels(self) -> list[Grade]:
        await self.add_starters()
        reserves = await store.reserves(self._database)
        return [level for level in Grade if reserves[level] < RESERVE]

    async def mine(self, workers: Workers, levels: list[Grade]) -> None:
        """Look for one puzzle of any of these levels. Often none turns up in the time."""
        search = partial(find_puzzle, levels, MINING_SECONDS)
        if puzzle := await workers.run(search, MINING_SECONDS):
            async with self._database.transaction() as transaction:
                await store.add(transaction, [puzzle])

    async def measure_one(self, workers: Workers) -> bool:
        """Give its true length to one puzzle stored without proof. Return False if none is left."""
        await self.add_starters()
        for puzzle_id in (await store.unmeasured(self._database))[:1]:
            if puzzle := await store.load(self._database, puzzle_id):
                search = partial(measure_puzzle, puzzle, MEASURING_SECONDS)
                puzzle = await workers.run(search, MEASURING_SECONDS)
            await store.note_measured(self._database, puzzle_id, puzzle)
            return True
        return False

    async def add_starters(self) -> None:
        """A starter that is already stored takes its proven length from here, with no search."""
        if self._has_starters:
            return
        proven = {store.id_of(puzzle): puzzle for puzzle in starters()}
        async with self._database.transaction() as transaction:
            await store.add(transaction, proven.values())
            for puzzle_id in proven.keys() & set(await store.unmeasured(transaction)):
                stored, starter = await store.load(transaction, puzzle_id), proven[puzzle_id]
                if stored and stored.deal.prelude == starter.deal.prelude:
                    await store.note_measured(transaction, puzzle_id, starter)
        self._has_starters = True
