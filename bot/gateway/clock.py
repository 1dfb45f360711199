"""Discord's clock times every click, and the host's may be minutes away from it."""

from collections import deque
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from time import monotonic

from aiohttp import TraceRequestEndParams
from discord.utils import snowflake_time, utcnow

from bot.model.clock import SECOND

_AGREEMENT = timedelta(seconds=1)
"""A smaller difference cannot be told from the network's delay."""
_DATE_ROUNDING = timedelta(seconds=0.5)
_SAMPLES, _SAMPLE_SECONDS = 32, 300


class DiscordClock:
    def __init__(self) -> None:
        self.lead = timedelta()
        """Discord's clock is this far ahead of the host's."""
        self._samples: deque[tuple[float, timedelta]] = deque(maxlen=_SAMPLES)
        self._lead_by_date: timedelta | None = None

    def now(self) -> datetime:
        return utcnow() + self.lead

    def note_interaction(self, interaction_id: int) -> None:
        """An id holds the moment it was made."""
        self._samples.append((monotonic(), snowflake_time(interaction_id) - utcnow()))
        self._settle()

    async def note_response(
        self, _session: object, _context: object, request: TraceRequestEndParams
    ) -> None:
        """aiohttp's tracing calls this with each response."""
        with suppress(ValueError, TypeError):
            date = parsedate_to_datetime(request.response.headers.get("Date", ""))
            self._lead_by_date = date + _DATE_ROUNDING - utcnow()
            self._settle()

    def _settle(self) -> None:
        """The id that arrived quickest tells most, since a Date header has only whole seconds.

        A resumed gateway replays old interactions, though, and the header shows those up.
        """
        since, by_date = monotonic() - _SAMPLE_SECONDS, self._lead_by_date
        lead = max((lead for taken, lead in self._samples if taken > since), default=None)
        if by_date is not None and (lead is None or lead < by_date - _AGREEMENT):
            lead = by_date
        self.lead = lead if lead and abs(lead) > _AGREEMENT else timedelta()


CLOCK = DiscordClock()


def now() -> int:
    """Return the time by Discord's clock, in milliseconds."""
    return round(CLOCK.now().timestamp() * SECOND)
