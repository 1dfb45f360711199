"""A server that has chosen no game plays this week of short ones."""

from bot.model.clock import weekday_of
from bot.model.orders import Order
from bot.model.server import Server
from engine.games import FREECELL, KLONDIKE, PYRAMID, TRIPEAKS
from engine.grade import Grade
from engine.solver.grading import Band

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


def order_for(server: Server, day: int) -> Order:
    """An admin's choice of game stands, at any grade."""
    chosen = server.chosen_game_on(day)
    return Order(chosen) if chosen else ROTA[weekday_of(day)]
