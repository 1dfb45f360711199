"""Help in any game is a hint with its reason, or a play from the seen stock."""

from enum import StrEnum
from typing import NamedTuple

from engine.cards import Card
from engine.message import Message, _
from engine.moves import Line, Pile


class Why(StrEnum):
    """The values are stored with games: never change or reuse one."""

    SAFE = "safe"
    HOME = "home"
    TURNS = "turns"
    DIGS = "digs"
    EMPTIES = "empties"
    FREES_CELL = "frees-cell"
    UNCOVERS = "uncovers"
    BUILDS = "builds"
    COMPLETES = "completes"
    FROM_WASTE = "from-waste"
    FILLS = "fills"
    PREPARES = "prepares"
    DRAW = "draw"
    SKIP = "skip"
    STARTS_RUN = "starts-run"
    FREES = "frees"
    CLEARS = "clears"
    NEEDED = "needed"
    KEEPS_SPACE = "keeps-space"


def explain(why: Why, pile: Pile | None) -> Message:
    """Return a phrase in lower case, to follow the move."""
    number = pile.slot + 1 if pile else 0
    return {
        Why.SAFE: _("is safe to send home"),
        Why.HOME: _("brings a card home"),
        Why.TURNS: _("turns a card in column {number}", number=number),
        Why.DIGS: _("helps to turn a card in column {number}", number=number),
        Why.EMPTIES: _("empties column {number}", number=number),
        Why.FREES_CELL: _("frees a cell"),
        Why.UNCOVERS: _("uncovers a card in column {number}", number=number),
        Why.BUILDS: _("builds a longer run"),
        Why.COMPLETES: _("completes a run"),
        Why.FROM_WASTE: _("frees the cards behind it"),
        Why.FILLS: _("fills a space, so that you can deal"),
        Why.PREPARES: _("prepares a later move"),
        Why.DRAW: _("brings new cards"),
        Why.SKIP: _("finds the next card that plays"),
        Why.STARTS_RUN: _("leads on to more cards"),
        Why.FREES: _("uncovers a card"),
        Why.CLEARS: _("clears the way"),
        Why.NEEDED: _("keeps these cards for later"),
        Why.KEEPS_SPACE: _("keeps the space for a better card"),
    }[why]


class Advice(NamedTuple):
    line: Line
    """One press plays this: a move, or draws through seen cards and a play from the stock."""
    why: Why
    pile: Pile | None = None
    """The reason speaks of this column."""


class StockPlay(NamedTuple):
    card: Card
    line: Line
    """The line draws until the card is up, and then moves it."""
    useful: bool
