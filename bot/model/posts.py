"""Messages that the bot put in a channel by itself, and keeps true afterwards."""

from enum import StrEnum
from typing import NamedTuple


class Span(StrEnum):
    """What a post sums up. Each value is the table that keeps such posts."""

    DAY = "day_posts"
    WEEK = "leagues"
    PODIUM = "dailies"
    """Earlier releases posted a day's podium by itself."""


class Post(NamedTuple):
    """A day's post or a week's crowning."""

    span: Span
    id: int
    guild_id: int
    day: int
    """The first that it covers."""
    channel_id: int | None
    message_id: int | None
    outdated: int
    """How many times its results have changed since it was drawn."""


class ErasedTable(NamedTuple):
    guild_id: int
    channel_id: int
    message_id: int


class OutdatedPuzzle(NamedTuple):
    """A puzzle's post whose solvers have changed."""

    guild_id: int
    puzzle_id: int
    channel_id: int
    message_id: int
    outdated: int
