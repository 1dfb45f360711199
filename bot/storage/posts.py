"""Posting each day's post and crowning once, and knowing when any message has gone wrong."""

from bot.model.changes import Topic
from bot.model.league import WEEK_DAYS
from bot.model.posts import ErasedTable, OutdatedPuzzle, Post, Span
from bot.storage.database import Reader, Transaction, Value, fetch_column

_OUTDATED = "outdated > 0 AND posted = 1"


async def _find(reader: Reader, span: Span, condition: str, *values: Value) -> list[Post]:
    sql = f"SELECT {', '.join(Post._fields[1:])} FROM {span} WHERE {condition} ORDER BY day"
    return [Post(span, *row) for row in await reader.fetch(sql, *values)]


async def of_day(reader: Reader, guild_id: int, day: int) -> Post | None:
    return next(
        iter(await _find(reader, Span.DAY, "guild_id = ? AND day = ?", guild_id, day)), None
    )


async def due(reader: Reader, now: int) -> list[Post]:
    """Those that nobody is posting. Days come before weeks."""
    unclaimed = "posted = 0 AND claimed_until <= ?"
    days = await _find(reader, Span.DAY, unclaimed, now)
    return days + await _find(reader, Span.WEEK, f"{unclaimed} AND ends_at <= ?", now, now)


async def claim(
    transaction: Transaction, span: Span, post_id: int, now: int, until: int
) -> int | None:
    """Take the right to post for a while. Returns when the last claim ended, or 0 if none."""
    sql = f"SELECT claimed_until FROM {span} WHERE id = ? AND posted = 0 AND claimed_until <= ?"
    for (last,) in await transaction.fetch(sql, post_id, now):
        sql = f"UPDATE {span} SET claimed_until = ? WHERE id = ? AND claimed_until = ?"
        if await transaction.execute(sql, until, post_id, last):
            return int(last)
    return None


async def mark_posted(transaction: Transaction, post: Post) -> None:
    sql = f"UPDATE {post.span} SET posted = 1, channel_id = ?, message_id = ? WHERE id = ?"
    await transaction.execute(sql, post.channel_id, post.message_id, post.id)


async def outdate(transaction: Transaction, which_games: str, *values: Value) -> None:
    """Have every contest's message that lists these games drawn again."""
    contests = f"SELECT contest_id FROM games WHERE {which_games}"
    begun = "outdated = outdated + 1 WHERE claimed_until > 0"
    for sql in (
        f"UPDATE races SET settled = 0 WHERE id IN ({contests})",
        # A duel's result is also in the score of the player's later ones.
        f"""UPDATE duels SET settled = 0 WHERE id IN (
            SELECT later.duel_id FROM games JOIN duellists AS own ON own.duel_id = contest_id
            JOIN duellists AS later ON later.user_id = player_id AND later.duel_id >= contest_id
            WHERE {which_games})""",
        f"UPDATE dailies SET {begun} AND id IN ({contests})",
        f"""UPDATE day_posts SET {begun} AND (guild_id, day) IN (
            SELECT guild_id, day FROM dailies WHERE id IN ({contests}))""",
        # Today's post also names the league's leaders, and the puzzle's solvers.
        f"""UPDATE day_posts SET {begun} AND closed = 0 AND guild_id IN (
            SELECT guild_id FROM games WHERE contest_id IS NOT NULL AND {which_games})""",
        f"""UPDATE leagues SET {begun} AND id IN (
            SELECT week.id FROM dailies JOIN leagues AS week ON week.guild_id = dailies.guild_id
                AND week.day <= dailies.day AND week.day > dailies.day - {WEEK_DAYS}
            WHERE dailies.id IN ({contests}))""",
    ):
        await transaction.execute(sql, *values)
    # A challenge's board is under the win that set it, and lists that win too.
    showing_a_board = f"""SELECT id FROM games WHERE id IN ({contests})
        UNION SELECT contest_id FROM games
        WHERE contest_id IN (SELECT id FROM games WHERE {which_games})"""
    await outdate_tables(transaction, showing_a_board, *values, *values)
    await _outdate_puzzles(transaction, which_games, *values)


async def outdate_tables(transaction: Transaction, select_ids: str, *values: Value) -> None:
    for game_id in sorted(await fetch_column(transaction, select_ids, *values)):
        await outdate_table(transaction, game_id)


async def outdate_table(transaction: Transaction, game_id: int) -> None:
    """For a change that leaves the revision alone. The mark outlasts an outage or a restart."""
    sql = """UPDATE games SET shown_revision = revision - 1
        WHERE id = ? AND shown_revision = revision AND message_id IS NOT NULL"""
    await transaction.execute(sql, game_id)
    transaction.announce(Topic.GAME, game_id)


async def outdate_puzzle_of(transaction: Transaction, game_id: int) -> None:
    await _outdate_puzzles(transaction, "id = ?", game_id)


async def _outdate_puzzles(transaction: Transaction, which_games: str, *values: Value) -> None:
    sql = f"""UPDATE puzzle_posts SET outdated = outdated + 1 WHERE message_id IS NOT NULL
        AND (guild_id, puzzle_id) IN (SELECT guild_id, contest_id FROM games WHERE {which_games})
        RETURNING guild_id"""
    for guild_id in set(await fetch_column(transaction, sql, *values)):
        transaction.announce(Topic.PUZZLE_POSTS, guild_id)


async def outdated_puzzles(reader: Reader) -> list[OutdatedPuzzle]:
    sql = f"""SELECT {", ".join(OutdatedPuzzle._fields)} FROM puzzle_posts
        WHERE outdated > 0 AND message_id IS NOT NULL ORDER BY message_id DESC"""
    return list(map(OutdatedPuzzle._make, await reader.fetch(sql)))


async def mark_puzzle_redrawn(transaction: Transaction, post: OutdatedPuzzle) -> None:
    sql = """UPDATE puzzle_posts SET outdated = 0
        WHERE guild_id = ? AND puzzle_id = ? AND outdated = ?"""
    await transaction.execute(sql, post.guild_id, post.puzzle_id, post.outdated)


async def outdated_today(reader: Reader) -> list[Post]:
    return await _find(reader, Span.DAY, f"{_OUTDATED} AND closed = 0")


async def outdated_past(reader: Reader) -> list[Post]:
    """The newest, which more people will see, come first."""
    found = await _find(reader, Span.DAY, f"{_OUTDATED} AND closed = 1")
    for span in (Span.WEEK, Span.PODIUM):
        found += await _find(reader, span, _OUTDATED)
    return sorted(found, key=lambda post: -post.day)


async def mark_redrawn(transaction: Transaction, post: Post) -> None:
    """One that changed again meanwhile stays outdated."""
    sql = f"UPDATE {post.span} SET outdated = 0 WHERE id = ? AND outdated = ?"
    await transaction.execute(sql, post.id, post.outdated)


async def note_erased_tables(transaction: Transaction, player_id: int) -> None:
    sql = """INSERT INTO erased_tables (message_id, guild_id, channel_id)
        SELECT message_id, COALESCE(shown_in, guild_id), channel_id FROM games
        WHERE player_id = ? AND private = 0 AND message_id IS NOT NULL
            AND COALESCE(shown_in, guild_id) IS NOT NULL
        ON CONFLICT DO NOTHING"""
    await transaction.execute(sql, player_id)


async def erased_tables(reader: Reader) -> list[ErasedTable]:
    """The newest, which more people will see, come first."""
    sql = f"SELECT {', '.join(ErasedTable._fields)} FROM erased_tables ORDER BY message_id DESC"
    return list(map(ErasedTable._make, await reader.fetch(sql)))


async def forget_erased_table(transaction: Transaction, message_id: int) -> None:
    await transaction.execute("DELETE FROM erased_tables WHERE message_id = ?", message_id)
