"""Two ledgers tell the keeper where a message is, and whether it is behind."""

from typing import Protocol

from cachetools import LRUCache

from bot.model.posts import Post, PostKey
from bot.storage import posts, table_posts
from bot.storage.database import Database

A_CHANNEL_A_SWEEP = 4
"""A member who deletes a year of results must not use up a channel's edits."""


class Ledger(Protocol):
    async def due(self, now: int) -> list[Post]: ...

    async def load(self, key: PostKey) -> Post | None: ...

    async def claim(self, post: Post, now: int) -> bool:
        """Take the right to send its message. Return False if another process just has."""

    async def note_message(self, post: Post) -> None:
        """Save its channel and message, which ends any claim."""

    async def note_shown(self, post: Post) -> None:
        """Save what it shows, and when it is next due."""


class PostLedger:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, now: int) -> list[Post]:
        return await posts.due(self._database, now, A_CHANNEL_A_SWEEP)

    async def load(self, key: PostKey) -> Post | None:
        return await posts.load(self._database, *key)

    async def claim(self, post: Post, now: int) -> bool:
        async with self._database.transaction() as transaction:
            return await posts.claim(transaction, post, now)

    async def note_message(self, post: Post) -> None:
        async with self._database.transaction() as transaction:
            await posts.note_message(transaction, post)

    async def note_shown(self, post: Post) -> None:
        async with self._database.transaction() as transaction:
            await posts.note_shown(transaction, post)

    async def forget(self, post: Post) -> None:
        async with self._database.transaction() as transaction:
            await posts.forget(transaction, post)


class TableLedger:
    """The revisions that tables show are saved in batches, so that a click costs one write."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[int, int] = {}
        self._digests: LRUCache[int, str] = LRUCache(1000)

    async def due(self, now: int) -> list[Post]:
        await self.save()
        behind = await table_posts.due(self._database, A_CHANNEL_A_SWEEP)
        return [post for post in behind if post.changes or post.id not in self._unsaved]

    async def load(self, key: PostKey) -> Post | None:
        post = await table_posts.load(self._database, key.id)
        return post and post._replace(shown=self._digests.get(key.id, ""))

    async def claim(self, post: Post, now: int) -> bool:
        async with self._database.transaction() as transaction:
            return await table_posts.claim(transaction, post, now)

    async def note_message(self, post: Post) -> None:
        async with self._database.transaction() as transaction:
            await table_posts.note_message(transaction, post)

    async def ask_for_message(self, post: Post) -> None:
        async with self._database.transaction() as transaction:
            await table_posts.ask_for_message(transaction, post)

    async def note_shown(self, post: Post) -> None:
        self._digests[post.id] = post.shown
        if post.due_at != 0:
            self._unsaved[post.id] = post.about
        if post.changes:
            async with self._database.transaction() as transaction:
                await table_posts.note_changes_shown(transaction, post)

    async def save(self) -> None:
        if saving := dict(self._unsaved):
            async with self._database.transaction() as transaction:
                await table_posts.note_revisions(transaction, saving)
            self._unsaved = dict(self._unsaved.items() - saving.items())
