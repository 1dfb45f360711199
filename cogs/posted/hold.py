"""Tells whether an answer showed the latest change, so that a click needs no second request."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.gateway.resending import Attempts


@dataclass
class Hold:
    """It notes what happens to a post while tasks are busy with it. Its redraws wait meanwhile."""

    holders: int = 0
    changes: int = 0
    remote_changes: int = 0
    sends: int = 0
    _changes_sent: int = 0
    _tasks: set[object] = field(default_factory=set)

    def join(self) -> None:
        self.holders += 1
        self._tasks.add(asyncio.current_task())

    @contextmanager
    def sending(self) -> Iterator[None]:
        """The block sends the post as it stood when the block began."""
        self.sends += 1
        changes = self.changes
        yield
        self._changes_sent = changes

    def while_latest(self) -> Attempts:
        """An edit that a rate limit holds back is dropped, if a later one goes by meanwhile."""
        before = self.sends, self.remote_changes
        return Attempts(lambda _: (self.sends, self.remote_changes) == before)

    @property
    def needs_redraw(self) -> bool:
        is_shown = self.sends == len(self._tasks) == 1 and self._changes_sent == self.changes
        return self.changes > 0 and not is_shown
