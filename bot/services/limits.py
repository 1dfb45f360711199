"""Real play never meets these limits, which keep anyone from using up the bot."""

from collections import OrderedDict
from collections.abc import Hashable
from math import ceil

from bot.errors import Refusal
from bot.model.clock import MINUTE, SECOND
from bot.model.request import Request
from engine.message import _

MAX_OPEN_GAMES = 10
MAX_UNTOUCHED_TABLES = 5
MAX_MOVES = 5000


class Allowance:
    """Each key has a token bucket: `count` at once, refilled evenly over `period` milliseconds."""

    def __init__(self, count: int, period: int, what: str) -> None:
        self._interval, self._period, self._what = period // count, period, what
        self._full_at: OrderedDict[Hashable, int] = OrderedDict()

    def wait(self, key: Hashable, now: int) -> int:
        """Spend one and return 0, or else return how many milliseconds to wait."""
        while self._full_at and next(iter(self._full_at.values())) <= now:
            self._full_at.popitem(last=False)
        full_at = max(now, self._full_at.get(key, now)) + self._interval
        if full_at > now + self._period:
            return full_at - now - self._period
        self._full_at[key] = full_at
        self._full_at.move_to_end(key)
        return 0

    def refund(self, key: Hashable) -> None:
        if key in self._full_at:
            self._full_at[key] -= self._interval

    def spend(self, request: Request) -> None:
        if wait := self.wait(request.user_id, request.at):
            facts = {"what": self._what, "seconds": ceil(wait / SECOND)}
            raise Refusal(_("That's too many {what} for now. Try again in {seconds} s.", **facts))


class Limits:
    """Each process keeps its own, since they guard its time and need not be exact."""

    def __init__(self) -> None:
        self.clicks = Allowance(1200, MINUTE, _("clicks"))
        self.new_games = Allowance(120, 60 * MINUTE, _("new games"))
        self.reposts = Allowance(10, 5 * MINUTE, _("reposts"))
        self.searches = Allowance(3, 30 * SECOND, _("searches and replays"))
        self.advice = Allowance(20, MINUTE, _("searches and replays"))
        """The coach makes these short searches unasked, after a move."""
        self.exports = Allowance(2, 10 * MINUTE, _("downloads"))
        self.repeats = Allowance(1, 2 * SECOND, "repeats")
