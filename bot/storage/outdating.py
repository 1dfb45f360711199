"""Each store declares here which of its posts show a game or name a member.

A declaration may select too much, since the keeper sends no edit that would change nothing.
"""

from bot.model.posts import TABLE
from bot.storage import honours, posts, table_posts
from bot.storage.database import Transaction, Value

_SHOWING_GAMES: list[tuple[str, str]] = []
_NAMING_MEMBER: list[tuple[str, str]] = []


def shows_games(kind: str, query: str) -> None:
    """Declare the posts that show the games in `{games}`, a table with the columns of `games`.

    The query selects each post's server and `about` or, for tables, just the game's id.
    """
    _SHOWING_GAMES.append((kind, query))


def names_member(kind: str, query: str) -> None:
    """Declare in the same way the posts that name the member `?`, who may have no game there."""
    _NAMING_MEMBER.append((kind, query))


async def outdate_games(transaction: Transaction, which_games: str, *values: Value) -> None:
    """Make due every post that shows these games, other than their own tables."""
    await honours.forget(transaction, which_games, *values)
    games = f"(SELECT id, guild_id, player_id, contest_id, kind FROM games WHERE {which_games})"
    for kind, query in _SHOWING_GAMES:
        repeated = values * query.count("{games}")
        await _outdate(transaction, kind, query.format(games=f"{games} AS shown"), *repeated)


async def outdate_member(transaction: Transaction, user_id: int) -> None:
    for kind, query in _NAMING_MEMBER:
        await _outdate(transaction, kind, query, user_id)


async def _outdate(transaction: Transaction, kind: str, query: str, *values: Value) -> None:
    if kind == TABLE:
        await table_posts.outdate(transaction, query, *values)
    else:
        await posts.outdate(transaction, kind, query, *values)
