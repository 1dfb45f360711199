"""Which moves a page is offered, and which of them a bare tap may play."""

from collections import defaultdict
from collections.abc import Sequence

from bot.model.choice import Choice, FromStock
from bot.model.terms import Kind
from bot.model.view import GameView, TableView
from engine.hints.move_ranking import is_pointless
from engine.moves import DRAW, Area, Pile


def choices_at(table: TableView) -> list[Choice]:
    """The advised move, and then the rest, best first."""
    game, options = table.game, table.options
    choices: list[Choice] = [move for move, _ in options.moves]
    # As in chat: an idle draw could cost the try, and every card in reach can be taken as it lies.
    if game.kind is Kind.PUZZLE and game.scene.advice != DRAW:
        choices = [choice for choice in choices if choice != DRAW]
    choices += (FromStock(play.card, play.line[-1].target) for play in options.stock_plays)
    return sorted(choices, key=lambda choice: choice != game.scene.advice)


def taps_among(game: GameView, choices: Sequence[Choice]) -> set[Choice]:
    """A tap never takes a card back from home, and in a puzzle it never chooses between places."""
    taps = {
        choice
        for choice in choices
        if isinstance(choice, FromStock)
        or not (choice.source.area is Area.FOUNDATION or is_pointless(game.seen, choice))
    }
    if game.kind is not Kind.PUZZLE:
        return taps
    places = defaultdict(set)
    for choice in taps:
        places[_cards_of(choice)].add(_place_of(game, choice.target))
    return {tap for tap in taps if len(places[_cards_of(tap)]) == 1 or tap == game.scene.advice}


def _cards_of(choice: Choice) -> int | tuple[Pile, int]:
    return choice.card if isinstance(choice, FromStock) else (choice.source, choice.size)


def _place_of(game: GameView, target: Pile) -> Pile | Area:
    """One cell or empty column is as good as another."""
    is_built_on = target.area is Area.COLUMN and game.seen.columns[target.slot]
    return target if is_built_on else target.area
