"""A daily's table shows the day's best so far, and says what a second wind costs."""

from dataclasses import dataclass

from bot.contests.daily.model import has_second_wind
from bot.model.counting import Counts, Result
from bot.model.view import Extra, GameView, Lines, TableView
from bot.text.wording import dead_end_banner, verdict_of
from engine.message import _


@dataclass(frozen=True)
class DailyExtra(Extra):
    leader: Result | None

    def to_beat(self, game: GameView) -> str | None:
        if not (game.result.by_plays and game.counts_as is Counts.CONTEST):
            return None
        if self.leader is None:
            return _("no win yet today")
        return _("best today: {count}", count=self.leader.spent_at_peak)

    def banner(self, table: TableView) -> Lines | None:
        if has_second_wind(table) and table.options.stuck:
            return Lines(dead_end_banner(table), _("Undo, or take a second wind"))
        return None

    def status(self, table: TableView, last_press: Lines, *, on_page: bool) -> Lines | None:
        if not has_second_wind(table):
            return None
        return Lines(
            verdict_of(table) or last_press.headline,
            _("Second wind goes back, and counts as aided."),
        )
