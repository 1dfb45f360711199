"""Times are Unix milliseconds by Discord's clock, and ids sort by them."""

from datetime import date, timedelta
from itertools import count
from secrets import randbits

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK_DAYS = 7

_EPOCH = 1420070400000
_SERIAL_BITS = 22
_serials = count(randbits(_SERIAL_BITS - 1))
"""A random start keeps apart the ids that two processes make in one millisecond."""


def new_id(at: int) -> int:
    """It is shaped as Discord's are, so that it sorts among the stored ids that Discord made."""
    return first_id(at) | next(_serials) % (1 << _SERIAL_BITS)


def first_id(at: int) -> int:
    """No id made from this moment on is lower."""
    return max(0, at - _EPOCH) << _SERIAL_BITS


def time_of(snowflake: int) -> int:
    return (snowflake >> _SERIAL_BITS) + _EPOCH


def date_of(day: int) -> date:
    """A day is a count of days since 1970."""
    return date(1970, 1, 1) + timedelta(day)


def day_of(when: date) -> int:
    return (when - date_of(0)).days


def weekday_of(day: int) -> int:
    """Monday is 0. The first day of 1970 was a Thursday."""
    return (day + 3) % WEEK_DAYS


def monday_of(day: int) -> int:
    return day - weekday_of(day)


def sunday_of(day: int) -> int:
    return monday_of(day) + WEEK_DAYS - 1
