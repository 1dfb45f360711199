"""Which of the bot's own messages are due: to be posted, drawn again or emptied."""

from bot.model.clock import MINUTE
from bot.model.posts import ErasedTable, OutdatedPuzzle, Post
from bot.storage import posts
from bot.storage.database import Database

POST_CLAIM = MINUTE // 2
"""How long one process has to make a post before another attempt may be made."""


class Posts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, now: int) -> list[Post]:
        return await posts.due(self._database, now)

    async def claim(self, post: Post, now: int) -> int | None:
        """When the last attempt's claim ended, or 0 if this is the first. None if it is taken."""
        async with self._database.transaction() as transaction:
            return await posts.claim(transaction, post.span, post.id, now, now + POST_CLAIM)

    async def mark_posted(self, post: Post) -> None:
        async with self._database.transaction() as transaction:
            await posts.mark_posted(transaction, post)

    async def outdated_today(self) -> list[Post]:
        return await posts.outdated_today(self._database)

    async def outdated_past(self) -> list[Post]:
        return await posts.outdated_past(self._database)

    async def mark_redrawn(self, post: Post) -> None:
        async with self._database.transaction() as transaction:
            await posts.mark_redrawn(transaction, post)

    async def outdated_puzzles(self) -> list[OutdatedPuzzle]:
        return await posts.outdated_puzzles(self._database)

    async def mark_puzzle_redrawn(self, post: OutdatedPuzzle) -> None:
        async with self._database.transaction() as transaction:
            await posts.mark_puzzle_redrawn(transaction, post)

    async def erased_tables(self) -> list[ErasedTable]:
        return await posts.erased_tables(self._database)

    async def forget(self, table: ErasedTable) -> None:
        async with self._database.transaction() as transaction:
            await posts.forget_erased_table(transaction, table.message_id)
