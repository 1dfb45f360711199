"""These queries keep races and who is in them. Their results are the racers' games."""

from bot.contests.race.model import RACE_POST, START_NOTICE, Race
from bot.model.clock import new_id
from bot.model.request import Request
from bot.storage import members
from bot.storage.database import Reader, Transaction
from bot.storage.outdating import names_member, shows_games
from bot.storage.personal_data import MEMBER_COLUMNS
from bot.storage.rows import Rows

_MESSAGE = f"SELECT message_id FROM posts WHERE kind = '{RACE_POST}' AND posts.id = races.id"
RACES = Rows("races", Race, along={"message_id": _MESSAGE})

MEMBER_COLUMNS["racers"] = "user_id"
for _post in (RACE_POST, START_NOTICE):
    shows_games(_post, "SELECT guild_id, contest_id FROM {games}")
    names_member(
        _post, "SELECT guild_id, id FROM races JOIN racers ON id = race_id AND user_id = ?"
    )


async def running_in(reader: Reader, guild_id: int, now: int) -> list[int]:
    sql = f"""SELECT id FROM races WHERE guild_id = ? AND stage = 'running' AND deadline > ?
        AND ({_MESSAGE}) IS NOT NULL ORDER BY id DESC"""
    return await reader.column(sql, guild_id, now)


async def racers_of(reader: Reader, race_id: int) -> dict[int, int]:
    """Return each racer's game id, in the order that they joined."""
    sql = "SELECT user_id, game_id FROM racers WHERE race_id = ? ORDER BY game_id"
    return {row[0]: row[1] for row in await reader.fetch(sql, race_id)}


async def add_racer(transaction: Transaction, race_id: int, request: Request) -> None:
    """The game's id is made now, since it also keeps the order of joining."""
    sql = "INSERT INTO racers (race_id, user_id, game_id) VALUES (?, ?, ?)"
    await transaction.execute(sql, race_id, request.user_id, new_id(request.at))
    await members.remember_name(transaction, request)


async def remove_racer(transaction: Transaction, race_id: int, user_id: int) -> None:
    sql = "DELETE FROM racers WHERE race_id = ? AND user_id = ?"
    await transaction.execute(sql, race_id, user_id)


async def count_lobbies(reader: Reader, user_id: int, now: int) -> int:
    """A lobby that has no message cannot be left, so it does not count."""
    sql = f"""SELECT COUNT(*) FROM racers JOIN races ON races.id = race_id
        WHERE user_id = ? AND stage = 'lobby' AND deadline > ? AND ({_MESSAGE}) IS NOT NULL"""
    return await reader.number(sql, user_id, now)
