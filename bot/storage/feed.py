"""The feed delivers what transactions announced, once they have committed."""

import logging
from collections.abc import Callable, Iterable

from bot.model.posts import Change

log = logging.getLogger(__name__)


class Feed:
    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[[Change], None]] = {}

    def subscribe(self, callback: Callable[[Change], None]) -> Callable[[], None]:
        """Returns a function that unsubscribes.

        The committer waits for the callback, which should only note the change or start a task.
        """
        subscription = object()
        self._callbacks[subscription] = callback

        def unsubscribe() -> None:
            self._callbacks.pop(subscription, None)

        return unsubscribe

    def deliver(self, changes: Iterable[Change]) -> None:
        for change in changes:
            for callback in list(self._callbacks.values()):
                try:
                    callback(change)
                except Exception:
                    log.exception("A subscriber failed on %s.", change)
