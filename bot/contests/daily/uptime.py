"""Stores when the bot was running, since a day on which it was down breaks no streak."""

from itertools import pairwise

from bot.model.clock import HOUR
from bot.model.timetable import Timetable
from bot.storage.database import Reader, Writer

SHORTEST_OUTAGE = HOUR
"""A restart or an upgrade keeps nobody from playing that day."""


async def note(writer: Writer, since: int, until: int) -> None:
    since -= SHORTEST_OUTAGE
    sql = """UPDATE uptime SET ended_at = CASE WHEN ended_at < ? THEN ? ELSE ended_at END
        WHERE ended_at >= ?"""
    if not await writer.execute(sql, until, until, since):
        sql = "INSERT INTO uptime (began_at, ended_at) VALUES (?, ?) ON CONFLICT DO NOTHING"
        await writer.execute(sql, since, until)


async def excused_days(reader: Reader, timetable: Timetable) -> frozenset[int]:
    """Return the days that an outage or a change of zone cut short."""
    spans = await reader.fetch("SELECT began_at, ended_at FROM uptime ORDER BY began_at")
    return timetable.shortened_days.union(
        day
        for (_, went_down), (came_up, _) in pairwise(spans)
        for day in range(timetable.day_at(went_down), timetable.day_at(came_up) + 1)
    )
