"""These queries find and erase all that is kept of a player or a server."""

from collections.abc import AsyncIterator

from bot.model.posts import Topic
from bot.storage import posts
from bot.storage.database import Database, Fields, Reader, Transaction, Value, Writer
from bot.storage.outdating import outdate_games, outdate_member
from bot.storage.transfer import primary_keys

MEMBER_COLUMNS = {
    "games": "player_id",
    "players": "id",
    "standings": "player_id",
    "honours": "player_id",
    "spectators": "user_id",
    "crew": "user_id",
    "names": "user_id",
    "departures": "user_id",
    "live_passes": "user_id",
    "live_launches": "user_id",
    "erasures": "user_id",
}
"""These tables' rows are members', and each column says whose.

An entry puts a table's columns in the download, and its rows in the erasure. Contests add theirs.
"""
GAME_PARTS = ("records", "steps")
"""These tables' rows belong to a game, and are deleted with it."""
WITHHELD = {
    "games": {"layout", "code", "scene", "mover_id"},
    "records": {"deck", "solution", "prelude", "board"},
    "steps": {"layout", "note"},
    "live_passes": {"digest"},
}
"""A download leaves out hidden cards, what follows from them, others' ids and sessions' keys."""
_AS_SHOWN = {("standings", "score"): "ABS(score)"}
"""A score of which more is better is stored below zero."""
_BATCH = 50
"""So many games are read or deleted at a time, so that a long history holds up nobody's click."""


async def columns_of(reader: Reader, table: str) -> list[str]:
    """Ask the database itself, so that a new column cannot be forgotten."""
    return await reader.column(reader.catalogue.columns, table)


async def rows_of(reader: Reader, user_id: int) -> dict[str, list[Fields]]:
    """Return a member's rows by table, apart from their games."""
    return {
        table: await _rows(reader, table, f"{column} = ?", user_id)
        for table, column in MEMBER_COLUMNS.items()
        if table != "games"
    }


async def games_of(reader: Reader, user_id: int) -> AsyncIterator[Fields]:
    """Yield each game's row, the oldest first, with the rows of its parts inside it."""
    after = 0
    batch = f"SELECT id FROM games WHERE player_id = ? AND id > ? ORDER BY id LIMIT {_BATCH}"
    while rows := await _rows(reader, "games", f"id IN ({batch})", user_id, after):
        by_id = {row["id"]: row for row in rows}
        for table in GAME_PARTS:
            for part in await _rows(reader, table, f"game_id IN ({batch})", user_id, after):
                by_id.get(part.pop("game_id"), {}).setdefault(table, []).append(part)
        after = max(by_id)
        for row in rows:
            yield row


async def _rows(reader: Reader, table: str, condition: str, *values: Value) -> list[Fields]:
    withheld = WITHHELD.get(table, ())
    columns = [each for each in await columns_of(reader, table) if each not in withheld]
    selected = ", ".join(_AS_SHOWN.get((table, column), column) for column in columns)
    key = ", ".join(await reader.column(reader.catalogue.primary_key, table))
    sql = f"SELECT {selected} FROM {table} WHERE {condition} ORDER BY {key}"
    return [dict(zip(columns, row, strict=True)) for row in await reader.fetch(sql, *values)]


async def unfinished_erasures(reader: Reader) -> list[int]:
    return await reader.column("SELECT user_id FROM erasures")


async def ask_for_erasure(writer: Writer, user_id: int) -> None:
    """The request is stored first and deleted last, so that a stop halfway cannot lose it."""
    await writer.execute("INSERT INTO erasures VALUES (?) ON CONFLICT DO NOTHING", user_id)


async def erase_some(transaction: Transaction, user_id: int) -> bool:
    """Take the next step of an erasure. False says that it was finished already."""
    claim = "UPDATE erasures SET user_id = user_id WHERE user_id = ?"
    if not await transaction.execute(claim, user_id):
        return False
    if await _erase_some_games(transaction, user_id) < _BATCH:
        await _erase_the_rest(transaction, user_id)
    return True


async def _erase_some_games(transaction: Transaction, user_id: int) -> int:
    """Messages and pages that show them are noted first, to be drawn again without them."""
    batch = f"id IN (SELECT id FROM games WHERE player_id = ? ORDER BY id DESC LIMIT {_BATCH})"
    await outdate_games(transaction, batch, user_id)
    await posts.note_erased_tables(transaction, batch, user_id)
    await _tell_pages(transaction, f"game_id IN (SELECT id FROM games WHERE {batch})", user_id)
    return await transaction.execute(f"DELETE FROM games WHERE {batch}", user_id)


async def _erase_the_rest(transaction: Transaction, user_id: int) -> None:
    await outdate_member(transaction, user_id)
    await _tell_pages(transaction, "user_id = ?", user_id)
    sql = """UPDATE games SET mover_id = NULL
        WHERE mover_id = ? AND id IN (SELECT game_id FROM crew WHERE user_id = ?)"""
    await transaction.execute(sql, user_id, user_id)
    for table, column in MEMBER_COLUMNS.items():
        await transaction.execute(f"DELETE FROM {table} WHERE {column} = ?", user_id)


async def _tell_pages(transaction: Transaction, which_passes: str, user_id: int) -> None:
    sql = f"SELECT DISTINCT game_id FROM live_passes WHERE game_id IS NOT NULL AND {which_passes}"
    for game_id in await transaction.column(sql, user_id):
        transaction.announce(Topic.AUDIENCE, game_id)


async def erase_server(database: Database, guild_id: int) -> None:
    some = f"DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild_id = ? LIMIT {_BATCH})"
    while True:
        async with database.transaction() as transaction:
            if await transaction.execute(some, guild_id):
                continue
            for table in reversed(await primary_keys(transaction)):
                if "guild_id" in await columns_of(transaction, table):
                    await transaction.execute(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
            await transaction.execute("DELETE FROM servers WHERE id = ?", guild_id)
            return
