"""What a table offers is decided here, once for chat and the page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import compress
from operator import or_
from typing import NamedTuple

from bot.model.choice import Choice, FromStock, cards_of, place_of
from bot.model.kinds import Help
from bot.model.terms import Preference
from bot.model.view import GameView, Offer, Options, TableView
from engine.moves import DRAW, Area, Move, takes_back
from engine.piles import is_pointless, worthwhile_moves
from engine.stock import knows_stock
from engine.words import MoveFacts, facts_of


def offers_at(game: GameView, options: Options, *, live_table: bool) -> Offer:
    if not game.is_open:
        return Offer.NOTHING
    scene, has_help = game.scene, game.kind.help is not Help.NONE
    has_ways_out = options.impasse is not None and has_help and not game.sealed
    plays_on = not (options.stuck or options.can_finish)
    draws = game.rules.can_draw(game.seen)
    conditions = {
        Offer.DRAW: draws,
        Offer.SKIP: draws and plays_on and not game.kind.face_up and _skip_can_help(game, options),
        Offer.UNDO: game.depth > 0,
        Offer.REDO: game.redos > 0,
        Offer.HINT: plays_on
        and has_help
        and (game.kind.help is not Help.SOLVER or bool(game.practice)),
        Offer.FINISH: options.can_finish,
        Offer.REVIEW: has_ways_out,
        Offer.GO_BACK: scene.rewind_to is not None
        or (has_ways_out and game.depth > 0 and not scene.coach_sees_no_win),
        Offer.COACH: plays_on and game.coached and not scene.advice and scene.rewind_to is None,
        Offer.CO_OP: game.can_be_shared,
        Offer.LIVE_TABLE: live_table,
    }
    return reduce(or_, compress(conditions, conditions.values()), Offer.NOTHING)


def _skip_can_help(game: GameView, options: Options) -> bool:
    """Only the seen cards decide, so that the button gives none away."""
    rules, seen = game.rules, game.seen
    if rules.folds_draws:
        return False
    if game.scene.advises_skip:
        return True
    if not knows_stock(seen):
        return 0 < rules.draw < len(seen.stock)
    # With guides on, each seen card that can be played has a button of its own.
    return Preference.GUIDES not in game.preferences and bool(options.stock_plays)


def choices_at(table: TableView) -> list[Choice]:
    """The advised move comes first, and then the rest by merit."""
    game, options = table.game, table.options
    choices: list[Choice] = [move for move, _ in options.moves]
    # An idle draw could only do harm, when every card in reach can be taken as it lies.
    if game.kind.face_up and game.scene.advice != DRAW:
        choices = [choice for choice in choices if choice != DRAW]
    choices += (FromStock(play.card, play.line[-1].target) for play in options.stock_plays)
    return sorted(choices, key=lambda choice: choice != game.scene.advice)


def taps_among(game: GameView, choices: Sequence[Choice]) -> set[Choice]:
    """A tap never takes a card back from home, and some kinds let it choose no place."""
    taps = {
        choice
        for choice in choices
        if isinstance(choice, FromStock)
        or not (choice.source.area is Area.FOUNDATION or is_pointless(game.seen, choice))
    }
    if game.kind.guesses_taps:
        return taps
    places = defaultdict(set)
    for choice in taps:
        places[cards_of(choice)].add(place_of(game.seen, choice.target))
    return {tap for tap in taps if len(places[cards_of(tap)]) == 1 or tap == game.scene.advice}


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
