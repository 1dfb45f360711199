"""Finding and erasing all that is kept of a player or a server."""

from bot.model.changes import Topic
from bot.storage import posts
from bot.storage.database import Database, Reader, Transaction, fetch_column

_TRACES = {
    "standings": ("player_id", ("guild_id", "board", "score", "tiebreak", "achieved_at")),
    "spectators": ("user_id", ("game_id", "cheered", "cheered_at", "vote", "voted_at")),
    "crew": ("user_id", ("game_id", "invited", "moves")),
    "names": ("user_id", ("guild_id", "name")),
    "departures": ("user_id", ("guild_id",)),
    "crowns": ("user_id", ("guild_id", "role_id")),
    "racers": ("user_id", ("race_id", "game_id")),
    "puzzle_tries": ("player_id", ("puzzle_id", "game_id", "guild_id", "asked_level", "missed_at")),
    "live_passes": (
        "user_id",
        ("game_id", "guild_id", "channel_id", "name", "locale", "expires_at"),
    ),
    "live_launches": ("user_id", ("game_id", "instance_id", "expires_at")),
}
"""Tables that name a player outside their own games: the column that does, and the rest."""
_AS_SHOWN = {"score": "ABS(score)"}
"""A score of which more is better is stored below zero."""


async def traces_of(reader: Reader, user_id: int) -> dict[str, list[dict[str, object]]]:
    traces = {}
    for table, (key, columns) in _TRACES.items():
        selected = ", ".join(_AS_SHOWN.get(column, column) for column in columns)
        sql = f"SELECT {selected} FROM {table} WHERE {key} = ?"
        rows = await reader.fetch(sql, user_id)
        traces[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return traces


async def erase_player(transaction: Transaction, user_id: int) -> None:
    """Messages that name them are noted first, to be drawn again without them."""
    await posts.outdate(transaction, "player_id = ?", user_id)
    await posts.note_erased_tables(transaction, user_id)
    visited = """SELECT id FROM games WHERE player_id != ? AND id IN (
        SELECT game_id FROM crew WHERE user_id = ?
        UNION SELECT game_id FROM spectators JOIN games ON id = game_id
            WHERE user_id = ? AND (cheered = 1 OR vote_revision = revision))"""
    for game_id in await fetch_column(transaction, visited, user_id, user_id, user_id):
        transaction.announce(Topic.GAME, game_id)
    await transaction.execute(
        """UPDATE games SET mover_id = NULL
        WHERE mover_id = ? AND id IN (SELECT game_id FROM crew WHERE user_id = ?)""",
        user_id,
        user_id,
    )
    keys = {table: key for table, (key, _) in _TRACES.items()}
    for table, key in {"games": "player_id", "players": "id", **keys}.items():
        await transaction.execute(f"DELETE FROM {table} WHERE {key} = ?", user_id)


async def erase_server(database: Database, guild_id: int) -> None:
    """Games go a batch at a time, so that a large server's end holds up nobody's click."""
    batch = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild_id = ? LIMIT 200)"
    while True:
        async with database.transaction() as transaction:
            if await transaction.execute(batch, guild_id):
                continue
            for table in (
                "standings",
                "dailies",
                "races",
                "names",
                "bans",
                "leagues",
                "crowns",
                "departures",
                "erased_tables",
                "puzzle_posts",
            ):
                await transaction.execute(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
            await transaction.execute("DELETE FROM servers WHERE id = ?", guild_id)
            return
