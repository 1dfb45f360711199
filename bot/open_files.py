"""The process's file descriptors are shared out, since systemd allows only 1,024 by default."""

import sys
from contextlib import suppress

MAX_VISITORS = 500
"""One process serves this many pages. A game's own player is let in regardless."""
_RESERVE = 200
"""These are for the database, workers, ports, and players who arrive at a full live table."""
_USUAL_LIMIT, _AMPLE_LIMIT = 1024, 8192
_FEWEST_CONNECTIONS = 32


def connections_to_discord(*, has_live_table: bool) -> int:
    """Say how many may be open at once. A request beyond that waits, and does not fail."""
    return max(_FEWEST_CONNECTIONS, raise_limit() - _RESERVE - has_live_table * MAX_VISITORS)


def raise_limit() -> int:
    """Raise the soft limit as far as is useful, if the hard one allows, and return it."""
    if sys.platform == "win32":
        return _USUAL_LIMIT
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (_AMPLE_LIMIT if each == resource.RLIM_INFINITY else each for each in limits)
    if soft < (wanted := min(hard, _AMPLE_LIMIT)):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, limits[1]))
            return wanted
    return soft
