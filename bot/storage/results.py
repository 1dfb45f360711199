"""What games count for is read here, without the cost of reading their cards."""

from collections import defaultdict

from bot.model.career import Alike, Career
from bot.model.counting import Result
from bot.model.kinds import KINDS
from bot.model.terms import Aids
from bot.storage.database import Reader, Value, placeholders
from bot.storage.games import DEPARTED
from bot.storage.rows import Rows
from engine.games import VARIANTS
from engine.variant import Variant

_RESULTS = Rows("games", Result, along={"departed": DEPARTED})
_FACTS = (
    *("struck != 0", "live != 0", "counted != 0", "moves > 0", "sealed_until > ?"),
    *(f"{aid} > 0" for aid in Aids._fields),
)
_BITS = (f"CASE WHEN {fact} THEN {1 << bit} ELSE 0 END" for bit, fact in enumerate(_FACTS))
_WHAT_COUNTS = f"""variant || kind || status || COALESCE(practice, '')
    || (peak_cards * {1 << len(_FACTS)} + {" + ".join(_BITS)})"""
"""Games that agree in this agree in everything that a `Career` asks of a result."""


async def career_of(reader: Reader, player_id: int, now: int) -> Career:
    return await _in_groups(reader, now, "player_id = ?", player_id)


async def ranked_wins_of(reader: Reader, player_id: int, rules: Variant) -> Career:
    condition = "player_id = ? AND status = 'won' AND variant = ?"
    wins = await _in_groups(reader, 0, condition, player_id, rules.key)
    return [each for each in wins if each.result.is_ranked_win]


async def _in_groups(reader: Reader, now: int, condition: str, *values: Value) -> Career:
    """Only one result of each group is decoded, since a regular has thousands."""
    sql = f"""SELECT {_WHAT_COUNTS}, id, peak_time, peak_moves, peak_at
        FROM games WHERE {condition} ORDER BY id"""
    groups = defaultdict(list)
    for row in await reader.fetch(sql, now, *values):
        groups[row[0]].append(row)
    if not (by_first := {rows[0][1]: rows for rows in groups.values()}):
        return []
    firsts = await where(reader, f"id IN ({placeholders(len(by_first))})", *by_first)
    return [Alike(first, *list(zip(*by_first[first.id], strict=True))[1:]) for first in firsts]


async def in_contest(reader: Reader, contest_id: int) -> list[Result]:
    return await where(reader, "contest_id = ?", contest_id)


async def wins_in(reader: Reader, contest_id: int) -> list[Result]:
    return await where(reader, "contest_id = ? AND status = 'won'", contest_id)


async def contests_won(reader: Reader, guild_id: int, player_id: int, now: int) -> list[int]:
    """Return those that give medals and are over."""
    kinds = [key for key, kind in KINDS.items() if kind.has_medals]
    sql = f"""SELECT contest_id FROM games WHERE player_id = ? AND contest_id IS NOT NULL
        AND status = 'won' AND guild_id + 0 = ? AND sealed_until <= ?
        AND kind IN ({placeholders(len(kinds))})"""
    return await reader.column(sql, player_id, guild_id, now, *kinds)


async def where(reader: Reader, condition: str, *values: Value) -> list[Result]:
    """Results of a game that the host has since removed are left out."""
    rows = await _RESULTS.fetch(reader, f"{condition} ORDER BY id", *values)
    return [_RESULTS.decode(row) for row in rows if row[1] in VARIANTS]
