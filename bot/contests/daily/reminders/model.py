"""A member can wish for a DM on each day that they have not played a server's daily."""

from typing import NamedTuple

MAX_IGNORED = 3


class Reminder(NamedTuple):
    user_id: int
    guild_id: int
    channel_id: int
    """They asked in this channel."""
    hour: int
    """It goes by the server's zone."""
    locale: str
    due_at: int
    sent_day: int = 0
    ignored: int = 0
    """This many have been sent since they last played."""
    inbox_id: int | None = None


class Nudge(NamedTuple):
    ends_at: int
    streak: int
    streak_to_save: int
    channel_id: int
    message_id: int | None
    """This is the day's post, if there is one yet."""
    is_last: bool
