"""Discord's clock, which times every click. The host's may be minutes away from it."""

from collections import deque
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from time import monotonic

from aiohttp import TraceRequestEndParams
from discord.utils import snowflake_time, utcnow

_AGREEMENT = timedelta(seconds=1)
"""A smaller difference cannot be told from the network's delay."""
_DATE_ROUNDING = timedelta(seconds=0.5)
_SAMPLES, _SAMPLE_SECONDS = 32, 300


class DiscordClock:
    def __init__(self) -> None:
        self.lead = timedelta()
        """How far it is ahead of the host's."""
        self._samples: deque[tuple[float, timedelta]] = deque(maxlen=_SAMPLES)

    def now(self) -> datetime:
        return utcnow() + self.lead

    def note_interaction(self, interaction_id: int) -> None:
        """An id holds the moment it was made. The one that arrived quickest tells most."""
        self._samples.append((monotonic(), snowflake_time(interaction_id) - utcnow()))
        self._settle(max(self._recent_leads()))

    async def note_response(
        self, _session: object, _context: object, request: TraceRequestEndParams
    ) -> None:
        """For aiohttp's tracing. A Date header has only whole seconds, so ids come first."""
        if not self._recent_leads():
            with suppress(ValueError, TypeError):
                date = parsedate_to_datetime(request.response.headers.get("Date", ""))
                self._settle(date + _DATE_ROUNDING - utcnow())

    def _recent_leads(self) -> list[timedelta]:
        since = monotonic() - _SAMPLE_SECONDS
        return [lead for taken, lead in self._samples if taken > since]

    def _settle(self, lead: timedelta) -> None:
        self.lead = lead if abs(lead) > _AGREEMENT else timedelta()


CLOCK = DiscordClock()
