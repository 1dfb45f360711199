"""A challenge has no table of its own: its results are the games that name it."""

from bot.contests.challenge.model import CHALLENGE
from bot.model.counting import Result, in_order
from bot.model.posts import ERASED, TABLE
from bot.storage import results
from bot.storage.database import Reader
from bot.storage.outdating import shows_games

_CHALLENGES = f"""SELECT contest_id FROM games WHERE kind = '{CHALLENGE}'
    AND contest_id IN (SELECT COALESCE(contest_id, id) FROM {{games}})"""

shows_games(TABLE, _CHALLENGES)
shows_games(TABLE, f"SELECT id FROM games WHERE status != 'open' AND contest_id IN ({_CHALLENGES})")
shows_games(ERASED, f"SELECT guild_id, contest_id FROM {{games}} WHERE kind = '{CHALLENGE}'")


async def placed_in(reader: Reader, won_id: int) -> list[Result]:
    """Return the finished attempts with the win that set them, once any attempt has a place."""
    attempts = in_order(await results.where(reader, "contest_id = ? AND status != 'open'", won_id))
    return in_order([*await win_that_set(reader, won_id), *attempts]) if attempts else []


async def win_that_set(reader: Reader, won_id: int) -> list[Result]:
    """It is empty if that win has been struck or deleted."""
    return [win for win in await results.where(reader, "id = ?", won_id) if win.is_clean_win]
