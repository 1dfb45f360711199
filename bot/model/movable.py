"""The cards that can move, each with the one move that a press on it plays."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.model.choice import Choice, FromStock
from bot.model.view import GameView, TableView
from engine.moves import DRAW, Area, Move
from engine.piles import is_pointless
from engine.words import MoveFacts, facts_of


class Movable(NamedTuple):
    choice: Choice
    facts: MoveFacts
    draws: int
    """What it costs to bring a seen stock card up. 0 for a card on the table."""
    is_useful: bool
    is_advised: bool
    place: tuple[int, ...]
    """Sorts as the picture reads: the top row, the columns, and then the seen stock."""


def movable_cards(table: TableView) -> list[Movable]:
    """Those that most deserve a button come first.

    Where guides are forbidden, that order owes nothing to the moves' merits: every pile gets a
    button before any gets a second, and the stock's cards go by their cost.
    """
    best: dict[tuple[int, ...], Movable] = {}
    for card in _every_move(table):
        if card.is_advised or card.place not in best:
            best[card.place] = card
    cards = list(best.values())
    if not table.game.kind.guides:
        cards.sort(key=lambda card: (card.draws, card.place))
    piles = [card.place[:2] for card in cards]
    seconds = {card for index, card in enumerate(cards) if card.place[:2] in piles[:index]}
    return sorted(
        cards,
        key=lambda card: (
            not card.is_advised,
            not card.is_useful,
            _is_idle_shift(table.game, card),
            card in seconds,
        ),
    )


def _is_idle_shift(game: GameView, card: Movable) -> bool:
    """A card from the stock is worth more than moving cards about to no clear end."""
    source, target, _size = card.facts.move
    is_shift = source.area is target.area is Area.COLUMN and not card.is_useful
    return is_shift and game.kind.guides and game.rules.redeals


def _every_move(table: TableView) -> Iterator[Movable]:
    """Best first. Taking a card back from home is left to the menu, unless it is advised."""
    game, advice = table.game, table.game.scene.advice
    for move, is_useful in table.options.moves:
        if move != DRAW and (move == advice or _is_ordinary(game, move)):
            first, *partner = map(game.rules.piles.index, game.rules.lifts(move))
            place = (0, first, -move.size, *partner)
            facts = facts_of(game.rules, game.seen, move)
            yield Movable(move, facts, 0, is_useful, move == advice, place)
    row = game.seen.waste + game.seen.stock
    for card, line, is_useful in table.options.stock_plays:
        choice = FromStock(card, line[-1].target)
        in_row = (1, row.index(card), 0)
        yield Movable(choice, choice.facts, len(line) - 1, is_useful, choice == advice, in_row)


def _is_ordinary(game: GameView, move: Move) -> bool:
    return move.source.area is not Area.FOUNDATION and not is_pointless(game.seen, move)
