"""A game's own row says where its table is, and whether that is behind."""

from cachetools import LRUCache

from bot.model.posts import A_CHANNEL_A_SWEEP, TABLE, Post, PostKey
from bot.storage.database import Database, Transaction, Value
from bot.storage.posts import AS_READ, as_read

_COLUMNS = """id, COALESCE(shown_in, CASE WHEN message_id IS NULL THEN guild_id END, 0) AS seen_in,
    channel_id, message_id, revision, changes, claimed_at"""
_WANTED = "COALESCE(message_id, claimed_at) IS NOT NULL"
_ANNOUNCED = 30
"""So many of the latest tables are redrawn at once. The rest wait their turn."""


class TableLedger:
    """The revisions that tables show are saved in batches, so that a click costs one write."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[int, int] = {}
        self._digests: LRUCache[int, str] = LRUCache(1000)

    async def due(self, now: int) -> list[Post]:
        await self.save()
        behind = await self._find(f"""SELECT * FROM (
            SELECT {_COLUMNS},
                ROW_NUMBER() OVER (PARTITION BY channel_id ORDER BY updated_at DESC) AS turn
            FROM games WHERE private = 0 AND (shown_revision < revision OR changes > 0)
                AND {_WANTED}) AS queued WHERE turn <= {A_CHANNEL_A_SWEEP} ORDER BY turn""")
        return [post for post in behind if post.changes or post.id not in self._unsaved]

    async def load(self, key: PostKey) -> Post | None:
        """Return None for a game that has no message and wants none."""
        sql = f"SELECT {_COLUMNS} FROM games WHERE id = ? AND {_WANTED}"
        return next(iter(await self._find(sql, key.id)), None)

    async def claim(self, post: Post, now: int) -> bool:
        sql = f"UPDATE games SET claimed_at = ? WHERE id = ? AND {AS_READ}"
        return bool(await self._database.execute(sql, now, post.id, *as_read(post)))

    async def note_message(self, post: Post) -> None:
        moved = """id = ? AND message_id IS NOT NULL
            AND (channel_id != ? OR COALESCE(shown_in, 0) != ?)"""
        sql = """UPDATE games SET channel_id = ?, shown_in = ?, message_id = ?, claimed_at = NULL
            WHERE id = ?"""
        _kind, game_id, guild_id, channel_id, message_id, *_rest = post
        async with self._database.transaction() as transaction:
            if message_id and await transaction.has("games", moved, game_id, channel_id, guild_id):
                transaction.announce(TABLE, game_id)  # It is now in other people's sight.
            await transaction.execute(sql, channel_id, guild_id or None, message_id, game_id)

    async def ask_for_message(self, post: Post) -> None:
        async with self._database.transaction() as transaction:
            await ask_for_message(transaction, post)

    async def note_shown(self, post: Post) -> None:
        self._digests[post.id] = post.shown
        if post.due_at != 0:
            self._unsaved[post.id] = post.about
        if post.changes:
            sql = "UPDATE games SET changes = 0 WHERE id = ? AND changes = ?"
            await self._database.execute(sql, post.id, post.changes)

    async def save(self) -> None:
        if saving := sorted(self._unsaved.items()):
            sql = "UPDATE games SET shown_revision = ? WHERE id = ? AND shown_revision < ?"
            async with self._database.transaction() as transaction:
                await transaction.execute_many(sql, [(shown, id_, shown) for id_, shown in saving])
            self._unsaved = dict(self._unsaved.items() - saving)

    async def _find(self, sql: str, *values: Value) -> list[Post]:
        return [
            Post(TABLE, *row[:6])._replace(shown=self._digests.get(row[0], ""), claimed_at=row[6])
            for row in await self._database.fetch(sql, *values)
        ]


async def ask_for_message(transaction: Transaction, post: Post) -> None:
    """No answer will bring this new table, so the keeper is to post it at once."""
    sql = """UPDATE games SET channel_id = ?, shown_in = ?, claimed_at = 0
        WHERE id = ? AND private = 0 AND message_id IS NULL"""
    if await transaction.execute(sql, post.channel_id, post.guild_id, post.id):
        transaction.announce(TABLE, post.id)


async def withdraw_from(transaction: Transaction, game_id: int, channel_id: int) -> None:
    """Its message there follows it no more, and nobody watches. A click brings both back."""
    sql = """UPDATE games SET shown_in = NULL
        WHERE id = ? AND channel_id = ? AND shown_in IS NOT NULL"""
    if await transaction.execute(sql, game_id, channel_id):
        transaction.announce(TABLE, game_id)


async def outdate(transaction: Transaction, game_ids: str, *values: Value) -> None:
    """Make due the tables that a query selects, for a change that leaves their revisions alone."""
    sql = f"""UPDATE games SET changes = changes + 1 WHERE id IN ({game_ids})
        RETURNING updated_at, id"""
    latest = sorted(map(tuple, await transaction.fetch(sql, *values)), reverse=True)
    for _updated_at, game_id in latest[:_ANNOUNCED]:
        transaction.announce(TABLE, game_id)
