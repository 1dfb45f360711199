"""A ledger says where each post is, and whether it is due. Tables are in `table_posts.py`."""

from bot.model.posts import A_CHANNEL_A_SWEEP, ERASED, Post, PostKey
from bot.storage.database import Database, Reader, Transaction, Value, placeholders
from bot.storage.rows import Rows

_POSTS = Rows("posts", Post)
_ONE = "kind = ? AND id = ?"
AS_READ = "COALESCE(claimed_at, 0) = ? AND COALESCE(message_id, 0) = ?"
"""Of several processes that read the same post, this lets only one claim it."""


class PostLedger:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, now: int) -> list[Post]:
        """Live posts come first, and every channel's first before any channel's second."""
        sql = f"""SELECT {_POSTS.selected} FROM (
            SELECT posts.*, ROW_NUMBER() OVER (
                PARTITION BY guild_id, channel_id, live ORDER BY due_at, id DESC) AS turn
            FROM posts WHERE due_at <= ?
            ) AS queued WHERE turn <= {A_CHANNEL_A_SWEEP} ORDER BY live DESC, turn, due_at"""
        return list(map(Post._make, await self._database.fetch(sql, now)))

    async def load(self, key: PostKey) -> Post | None:
        return await _POSTS.first(self._database, _ONE, *key)

    async def claim(self, post: Post, now: int) -> bool:
        sql = f"UPDATE posts SET claimed_at = ? WHERE {_ONE} AND {AS_READ}"
        return bool(await self._database.execute(sql, now, *post.key, *as_read(post)))

    async def note_message(self, post: Post) -> None:
        sql = f"UPDATE posts SET channel_id = ?, message_id = ?, claimed_at = NULL WHERE {_ONE}"
        await self._database.execute(sql, post.channel_id, post.message_id, *post.key)

    async def note_shown(self, post: Post) -> None:
        """A post that has changed since it was read stays due."""
        sql = f"""UPDATE posts SET shown = ?, live = ?,
            due_at = CASE WHEN changes = ? THEN CAST(? AS BIGINT) ELSE 0 END WHERE {_ONE}"""
        is_live = int(post.due_at is not None)
        await self._database.execute(sql, post.shown, is_live, post.changes, post.due_at, *post.key)

    async def forget(self, post: Post) -> None:
        await self._database.execute(f"DELETE FROM posts WHERE {_ONE}", *post.key)


def as_read(post: Post) -> tuple[int, int]:
    return post.claimed_at or 0, post.message_id or 0


async def add(transaction: Transaction, *owed: Post) -> None:
    """A post that a command's answer is about to send should come already claimed."""
    sql = f"""INSERT INTO posts ({_POSTS.selected}, live)
        VALUES ({placeholders(len(Post._fields))}, 1) ON CONFLICT DO NOTHING"""
    await transaction.execute_many(sql, owed)


async def about(reader: Reader, kind: str, guild_id: int, subject: int) -> Post | None:
    post = await latest(reader, kind, guild_id, subject)
    return post if post and post.about == subject else None


async def latest(reader: Reader, kind: str, guild_id: int, up_to: int) -> Post | None:
    """Return the server's post whose `about` is highest, without passing `up_to`."""
    condition = "guild_id = ? AND kind = ? AND about <= ? ORDER BY about DESC, id DESC LIMIT 1"
    return await _POSTS.first(reader, condition, guild_id, kind, up_to)


async def outdate(transaction: Transaction, kind: str, subjects: str, *values: Value) -> None:
    """Make due the posts whose server and `about` a query selects. The feed tells of live ones."""
    sql = f"""UPDATE posts SET changes = changes + 1, due_at = 0
        WHERE kind = ? AND (guild_id, about) IN ({subjects}) RETURNING id, live"""
    for post_id, is_live in await transaction.fetch(sql, kind, *values):
        if is_live:
            transaction.announce(kind, post_id)


async def outdate_about(transaction: Transaction, kind: str, guild_id: int, subject: int) -> None:
    one = "SELECT CAST(? AS BIGINT), CAST(? AS BIGINT)"
    await outdate(transaction, kind, one, guild_id, subject)


async def note_erased_tables(transaction: Transaction, which_games: str, *values: Value) -> None:
    sql = f"""INSERT INTO posts (kind, id, guild_id, channel_id, message_id, about, due_at)
        SELECT '{ERASED}', message_id, COALESCE(shown_in, guild_id), channel_id, message_id, id, 0
        FROM games WHERE {which_games} AND private = 0 AND message_id IS NOT NULL
            AND COALESCE(shown_in, guild_id) IS NOT NULL
        ON CONFLICT DO NOTHING"""
    await transaction.execute(sql, *values)
