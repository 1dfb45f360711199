"""Each card that can move gets the one move that a press on it plays."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.model.choice import Choice, FromStock
from bot.model.view import GameView, TableView
from engine.moves import DRAW, Area, Move, takes_back
from engine.piles import is_pointless, worthwhile_moves
from engine.words import MoveFacts, facts_of


class Movable(NamedTuple):
    choice: Choice
    facts: MoveFacts
    draws: int
    """So many draws bring up a seen stock card. A card on the table needs none."""
    is_useful: bool
    stands_out: bool
    is_advised: bool
    place: tuple[int, ...]
    """It sorts as the picture reads: the top row, the columns, and then the seen stock."""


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
            not card.stands_out,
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
    """The best come first."""
    game, options, advice = table.game, table.options, table.game.scene.advice
    for move, is_useful in options.moves:
        if move == DRAW or not (move == advice or _deserves_a_button(table, move)):
            continue
        first, *partner = map(game.rules.piles.index, game.rules.lifts(move))
        place = (0, first, -move.size, *partner)
        facts, stands_out = facts_of(game.rules, game.seen, move), (move,) in options.standouts
        yield Movable(move, facts, 0, is_useful, stands_out, move == advice, place)
    row = game.seen.waste + game.seen.stock
    for card, line, is_useful in options.stock_plays:
        choice, place = FromStock(card, line[-1].target), (1, row.index(card), 0)
        draws, stands_out = len(line) - 1, line in options.standouts
        yield Movable(choice, choice.facts, draws, is_useful, stands_out, choice == advice, place)


def _deserves_a_button(table: TableView, move: Move) -> bool:
    """Taking a card back from home is left to the menu, unless it is the only choice to weigh."""
    game, options = table.game, table.options
    if not takes_back(move):
        return not is_pointless(game.seen, move)
    if options.stock_plays or not all(map(takes_back, worthwhile_moves(game.rules, game.seen))):
        return False
    return options.impasse is not None or game.rules.draw_may_cost(game.seen)
