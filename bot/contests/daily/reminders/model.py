"""A member's wish for a DM on each day that they have not played a server's daily."""

from typing import NamedTuple

MAX_IGNORED = 3


class Reminder(NamedTuple):
    user_id: int
    guild_id: int
    channel_id: int
    """Where they asked."""
    hour: int
    """In the server's zone."""
    locale: str
    due_at: int
    sent_day: int = 0
    ignored: int = 0
    """How many have been sent since they last played."""


class Nudge(NamedTuple):
    """What one reminder says."""

    ends_at: int
    streak: int
    channel_id: int
    message_id: int | None
    """Of the day's post, if there is one yet."""
    is_last: bool
