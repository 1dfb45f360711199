"""A game's own row says where its table is, and whether that is behind."""

from collections.abc import Mapping

from bot.model.posts import TABLE, Post
from bot.storage.database import Reader, Transaction, Value

_COLUMNS = """id, COALESCE(shown_in, CASE WHEN message_id IS NULL THEN guild_id END, 0) AS seen_in,
    channel_id, message_id, revision, changes, claimed_at"""
_WANTED = "COALESCE(message_id, claimed_at) IS NOT NULL"
_ANNOUNCED = 30
"""So many of the latest tables are redrawn at once. The rest wait their turn."""


async def _find(reader: Reader, sql: str, *values: Value) -> list[Post]:
    rows = await reader.fetch(sql, *values)
    return [Post(TABLE, *row[:6])._replace(claimed_at=row[6]) for row in rows]


async def load(reader: Reader, game_id: int) -> Post | None:
    """Return None for a game that has no message and wants none."""
    sql = f"SELECT {_COLUMNS} FROM games WHERE id = ? AND {_WANTED}"
    return next(iter(await _find(reader, sql, game_id)), None)


async def due(reader: Reader, most_a_channel: int) -> list[Post]:
    sql = f"""SELECT * FROM (
        SELECT {_COLUMNS},
            ROW_NUMBER() OVER (PARTITION BY channel_id ORDER BY updated_at DESC) AS turn
        FROM games WHERE private = 0 AND (shown_revision < revision OR changes > 0) AND {_WANTED}
        ) AS queued WHERE turn <= ? ORDER BY turn"""
    return await _find(reader, sql, most_a_channel)


async def claim(transaction: Transaction, post: Post, now: int) -> bool:
    sql = """UPDATE games SET claimed_at = ?
        WHERE id = ? AND COALESCE(claimed_at, 0) = ? AND COALESCE(message_id, 0) = ?"""
    as_read = post.claimed_at or 0, post.message_id or 0
    return bool(await transaction.execute(sql, now, post.id, *as_read))


async def ask_for_message(transaction: Transaction, post: Post) -> None:
    """No answer will bring this new table, so the keeper is to post it at once."""
    sql = """UPDATE games SET channel_id = ?, shown_in = ?, claimed_at = 0
        WHERE id = ? AND private = 0 AND message_id IS NULL"""
    if await transaction.execute(sql, post.channel_id, post.guild_id, post.id):
        transaction.announce(TABLE, post.id)


async def note_message(transaction: Transaction, post: Post) -> None:
    place = post.channel_id, post.guild_id
    moved = """SELECT 1 FROM games WHERE id = ? AND message_id IS NOT NULL
        AND (channel_id != ? OR COALESCE(shown_in, 0) != ?)"""
    if post.message_id and await transaction.fetch(moved, post.id, *place):
        transaction.announce(TABLE, post.id)  # It is now in other people's sight.
    sql = """UPDATE games SET channel_id = ?, shown_in = ?, message_id = ?, claimed_at = NULL
        WHERE id = ?"""
    await transaction.execute(sql, post.channel_id, post.guild_id or None, post.message_id, post.id)


async def withdraw_from(transaction: Transaction, game_id: int, channel_id: int) -> None:
    """Its message there follows it no more, and nobody watches. A click brings both back."""
    sql = """UPDATE games SET shown_in = NULL
        WHERE id = ? AND channel_id = ? AND shown_in IS NOT NULL"""
    if await transaction.execute(sql, game_id, channel_id):
        transaction.announce(TABLE, game_id)


async def note_revisions(transaction: Transaction, shown: Mapping[int, int]) -> None:
    sql = "UPDATE games SET shown_revision = ? WHERE id = ? AND shown_revision < ?"
    rows = [(revision, game_id, revision) for game_id, revision in sorted(shown.items())]
    await transaction.execute_many(sql, rows)


async def note_changes_shown(transaction: Transaction, post: Post) -> None:
    sql = "UPDATE games SET changes = 0 WHERE id = ? AND changes = ?"
    await transaction.execute(sql, post.id, post.changes)


async def outdate(transaction: Transaction, game_ids: str, *values: Value) -> None:
    """Make due the tables that a query selects, for a change that leaves their revisions alone."""
    sql = (
        f"UPDATE games SET changes = changes + 1 WHERE id IN ({game_ids}) RETURNING updated_at, id"
    )
    latest = sorted(map(tuple, await transaction.fetch(sql, *values)), reverse=True)
    for _updated_at, game_id in latest[:_ANNOUNCED]:
        transaction.announce(TABLE, game_id)
