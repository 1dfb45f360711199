"""Finished contests' winners are kept, so that stats need not rank a server's history again.

A row is worked out when it is first wanted, and dropped when any game that decided it changes.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from typing import TypeAlias

from bot.model.terms import NOBODY
from bot.storage.database import Database, Reader, Transaction, Value, placeholders

Decide: TypeAlias = Callable[[Reader, int], Awaitable[list[int]]]
"""Given a contest's id, this returns its winners in order of place."""

DECIDED_BY_GAMES = ["SELECT contest_id FROM {games}"]
"""Each query selects the contests that the games in `{games}` help to decide."""


async def winners(
    database: Database, guild_id: int, award: str, contest_ids: Collection[int], decide: Decide
) -> list[list[int]]:
    known = await _load(database, award, contest_ids) if contest_ids else {}
    for contest_id in set(contest_ids) - known.keys():
        async with database.transaction() as transaction:
            await transaction.lock_table("honours")  # A strike under way may change the winners.
            if not (found := (await _load(transaction, award, [contest_id])).get(contest_id)):
                found = await decide(transaction, contest_id) or [NOBODY]
                sql = """INSERT INTO honours (contest_id, award, guild_id, place, player_id)
                    VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"""
                rows = ((contest_id, award, guild_id, *each) for each in enumerate(found, 1))
                await transaction.execute_many(sql, rows)
        known[contest_id] = found
    return list(known.values())


async def forget(transaction: Transaction, which_games: str, *values: Value) -> None:
    games = f"(SELECT contest_id FROM games WHERE {which_games}) AS changed"
    for query in DECIDED_BY_GAMES:
        sql = f"DELETE FROM honours WHERE contest_id IN ({query.format(games=games)})"
        await transaction.execute(sql, *values)


async def _load(reader: Reader, award: str, contest_ids: Collection[int]) -> dict[int, list[int]]:
    sql = f"""SELECT contest_id, player_id FROM honours
        WHERE award = ? AND contest_id IN ({placeholders(len(contest_ids))}) ORDER BY place"""
    found = defaultdict(list)
    for contest_id, player_id in await reader.fetch(sql, award, *contest_ids):
        found[contest_id].append(player_id)
    return found
