"""Shares out the process's file descriptors, of which systemd allows only 1,024 by default."""

import sys
from contextlib import suppress

MAX_VISITORS = 500
"""One process serves this many pages. A game's own player is let in regardless."""
_RESERVE = 200
"""These are for the database, workers, ports, and players who arrive at a full live table."""
_USUAL_LIMIT, _AMPLE_LIMIT = 1024, 8192
_FEWEST_CONNECTIONS = 32


def raise_limit() -> None:
    """Raises the soft limit as far as is useful, if the hard one allows."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _AMPLE_LIMIT if hard == resource.RLIM_INFINITY else min(hard, _AMPLE_LIMIT)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def connections_to_discord(*, has_live_table: bool) -> int:
    """Says how many may be open at once. A request beyond that waits, and does not fail."""
    return max(_FEWEST_CONNECTIONS, _limit() - _RESERVE - has_live_table * MAX_VISITORS)


def _limit() -> int:
    if sys.platform == "win32":
        return _USUAL_LIMIT
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return _AMPLE_LIMIT if soft == resource.RLIM_INFINITY else soft
