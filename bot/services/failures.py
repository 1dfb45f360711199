"""A member is told the same when a request fails, in chat and on the page."""

import logging

from bot.errors import CommitUncertain, Refusal, Stale, StorageUnavailable
from bot.monitoring.metrics import ERRORS
from engine.games import UnknownVariant
from engine.message import _, words_of

log = logging.getLogger(__name__)


def explain_failure(error: Exception, *, has_saved: bool = False) -> str:
    """It also logs and counts a failure that is not the member's doing."""
    if isinstance(error, Refusal | UnknownVariant):
        return words_of(error)
    if isinstance(error, Stale):
        return _("Something changed just then, so that did nothing. Try again.")
    if isinstance(error, StorageUnavailable):
        ERRORS.labels("storage").inc()
        log.error("%s", error)
        if has_saved or isinstance(error, CommitUncertain):
            return _(
                "I lost touch with the database. That may have been saved: press again to see."
            )
        return _("I couldn't save that just now. Your game is as it was: try again in a moment.")
    ERRORS.labels("bug").inc()
    log.error("Failed to answer a request.", exc_info=error)
    return _(
        "Something went wrong on my side. Your game is safe: try again, or `/solitaire resume`."
    )
