"""These queries keep the live table's links and sessions, and the Activities' launches."""

from collections.abc import Mapping
from operator import attrgetter

from bot.model.game import Game
from bot.model.posts import Topic
from bot.model.request import Pass, Request
from bot.storage.database import Reader, Transaction, Writer, upsert
from bot.storage.rows import Form, Rows

_WHO = ("user_id", "guild_id", "channel_id", "name", "parent_channel_id")
_HOLDER = Form(_WHO, attrgetter(*_WHO), lambda row: Request(0, at=0, **{n: row[n] for n in _WHO}))
_PASSES = Rows("live_passes", Pass, {"holder": _HOLDER})


async def insert(writer: Writer, issued: Pass, *, is_link: bool) -> None:
    await _PASSES.insert(writer, issued, is_link=int(is_link))


async def take_link(transaction: Transaction, digest: str, now: int) -> Pass | None:
    """Of two who try the same link at once, one gets it."""
    sql = f"""DELETE FROM live_passes WHERE digest = ? AND is_link = 1 AND expires_at > ?
        RETURNING {_PASSES.selected}"""
    return next(map(_PASSES.decode, await transaction.fetch(sql, digest, now)), None)


async def session(reader: Reader, digest: str, now: int) -> Pass | None:
    return await _PASSES.first(reader, "digest = ? AND is_link = 0 AND expires_at > ?", digest, now)


async def sessions_at(reader: Reader, game_id: int, now: int) -> list[Pass]:
    condition = "game_id = ? AND is_link = 0 AND expires_at > ? ORDER BY expires_at, digest"
    return await _PASSES.find(reader, condition, game_id, now)


async def set_presence(transaction: Transaction, game_id: int, until: Mapping[str, int]) -> None:
    sql = "UPDATE live_passes SET present_until = ? WHERE digest = ? AND game_id = ?"
    await transaction.execute_many(sql, [(until[each], each, game_id) for each in sorted(until)])
    transaction.announce(Topic.AUDIENCE, game_id)


async def lead_on(transaction: Transaction, old_id: int, game: Game) -> None:
    """Take a table's pages to its player's next game. Who may see that is the gate's to say."""
    for table in ("live_passes", "live_launches"):
        sql = f"UPDATE {table} SET game_id = ? WHERE game_id = ?"
        await transaction.execute(sql, game.id, old_id)
    transaction.announce(Topic.AUDIENCE, old_id)


async def note_launch(
    writer: Writer, instance: str, user_id: int, game_id: int, until: int
) -> None:
    sql = upsert("live_launches", "instance_id, user_id", "game_id, expires_at")
    await writer.execute(sql, instance, user_id, game_id, until)


async def launched_games(reader: Reader, instance_id: str, user_id: int, now: int) -> list[int]:
    """The member's own launch comes first, and then the latest."""
    sql = """SELECT game_id FROM live_launches WHERE instance_id = ? AND expires_at > ?
        ORDER BY user_id = ? DESC, expires_at DESC"""
    return await reader.column(sql, instance_id, now, user_id)


async def drop_expired(writer: Writer, now: int) -> None:
    for table in ("live_passes", "live_launches"):
        await writer.execute(f"DELETE FROM {table} WHERE expires_at <= ?", now)
