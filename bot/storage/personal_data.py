"""Finding and erasing all that is kept of a player or a server."""

from typing import Any, TypeAlias

from bot.model.changes import Topic
from bot.storage import posts
from bot.storage.database import Database, Reader, Transaction, fetch_column
from bot.storage.outdating import outdate_games, outdate_member
from bot.storage.transfer import primary_keys

Fields: TypeAlias = dict[str, Any]

MEMBER_COLUMNS = {
    "games": "player_id",
    "players": "id",
    "standings": "player_id",
    "spectators": "user_id",
    "crew": "user_id",
    "names": "user_id",
    "departures": "user_id",
    "live_passes": "user_id",
    "live_launches": "user_id",
}
"""Each table whose rows are a member's, and the column that says whose.

An entry puts a table's columns in the download, and its rows in the erasure. Contests add theirs.
"""
GAME_PARTS = ("records", "steps")
"""Tables whose rows belong to a game, and are deleted with it."""
WITHHELD = {
    "games": {"layout", "code", "scene", "mover_id"},
    "records": {"deck", "solution", "prelude", "board"},
    "steps": {"layout", "note"},
    "live_passes": {"digest"},
}
"""Hidden cards, what is worked out from them, another member's id, and a session's key."""
_AS_SHOWN = {("standings", "score"): "ABS(score)"}
"""A score of which more is better is stored below zero."""


async def columns_of(reader: Reader, table: str) -> list[str]:
    """From the database itself, so that a new column cannot be forgotten."""
    return await fetch_column(reader, reader.catalogue.columns, table)


async def rows_of(reader: Reader, user_id: int) -> dict[str, list[Fields]]:
    whose = {table: f"{column} = ?" for table, column in MEMBER_COLUMNS.items()}
    whose |= dict.fromkeys(GAME_PARTS, "game_id IN (SELECT id FROM games WHERE player_id = ?)")
    found = {}
    for table, condition in whose.items():
        withheld = WITHHELD.get(table, ())
        columns = [each for each in await columns_of(reader, table) if each not in withheld]
        selected = ", ".join(_AS_SHOWN.get((table, column), column) for column in columns)
        key = ", ".join(await fetch_column(reader, reader.catalogue.primary_key, table))
        sql = f"SELECT {selected} FROM {table} WHERE {condition} ORDER BY {key}"
        rows = await reader.fetch(sql, user_id)
        found[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return found


async def erase_player(transaction: Transaction, user_id: int) -> None:
    """Messages and pages that name them are noted first, to be drawn again without them."""
    await outdate_games(transaction, "player_id = ?", user_id)
    await outdate_member(transaction, user_id)
    await posts.note_erased_tables(transaction, "player_id = ?", user_id)
    with_pages = """SELECT DISTINCT game_id FROM live_passes JOIN games ON id = game_id
        WHERE ? IN (user_id, player_id)"""
    for game_id in await fetch_column(transaction, with_pages, user_id):
        transaction.announce(Topic.AUDIENCE, game_id)
    await transaction.execute(
        """UPDATE games SET mover_id = NULL
        WHERE mover_id = ? AND id IN (SELECT game_id FROM crew WHERE user_id = ?)""",
        user_id,
        user_id,
    )
    for table, column in MEMBER_COLUMNS.items():
        await transaction.execute(f"DELETE FROM {table} WHERE {column} = ?", user_id)


async def erase_server(database: Database, guild_id: int) -> None:
    """Games go a batch at a time, so that a large server's end holds up nobody's click."""
    batch = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild_id = ? LIMIT 200)"
    while True:
        async with database.transaction() as transaction:
            if await transaction.execute(batch, guild_id):
                continue
            for table in reversed(await primary_keys(transaction)):
                if "guild_id" in await columns_of(transaction, table):
                    await transaction.execute(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
            await transaction.execute("DELETE FROM servers WHERE id = ?", guild_id)
            return
