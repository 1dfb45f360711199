"""An admin may choose each day's game. If not, the server plays a week of short ones."""

from typing import NamedTuple, Self

from bot.model.clock import WEEK_DAYS, weekday_of
from bot.model.orders import Order
from engine.games import FREECELL, KLONDIKE, PYRAMID, TRIPEAKS
from engine.grade import Grade
from engine.solver.grading import Band
from engine.variant import Variant

ROTA = (
    Order(KLONDIKE[1], Grade.EASY, Band(0.8, 1)),
    Order(TRIPEAKS, Grade.EASY, Band(0.65, 0.85)),
    Order(PYRAMID, Grade.MEDIUM, Band(0.55, 0.78)),
    Order(KLONDIKE[1], Grade.MEDIUM, Band(0.5, 0.77)),
    Order(TRIPEAKS, Grade.MEDIUM, Band(0.45, 0.59)),
    Order(FREECELL, Grade.HARD, Band(0, 0.1)),
    Order(KLONDIKE[3], Grade.EASY, Band(0.3, 0.8)),
)
"""It runs from Monday. The bands of Monday to Friday average about 70%."""


class DailySetup(NamedTuple):
    rules: Variant | None = None
    """With none, the daily follows the rota."""
    rotation: tuple[Variant | None, ...] = (None,) * WEEK_DAYS
    """An admin may choose the game for each weekday, from Monday."""
    channel_id: int | None = None
    posts: bool = True
    """It has a post each day: in the daily's channel, or else where the day is opened."""
    league_role_id: int | None = None

    def order_for(self, day: int) -> Order:
        """An admin's choice of game stands, at any grade."""
        chosen = self.rotation[weekday_of(day)] or self.rules
        return Order(chosen) if chosen else ROTA[weekday_of(day)]

    def posting_in(self, channel_id: int | None) -> Self:
        """To choose a daily channel is to want the day's post."""
        wanted = self.posts or channel_id is not None
        return self._replace(channel_id=channel_id, posts=wanted)

    def rotated(self, weekday: int, rules: Variant | None) -> Self:
        week = (rules if day == weekday else kept for day, kept in enumerate(self.rotation))
        return self._replace(rotation=tuple(week))

    def on_the_rota(self) -> Self:
        return self._replace(rules=None, rotation=(None,) * WEEK_DAYS)
