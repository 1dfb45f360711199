"""What a table offers is decided here, once for chat and the page."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import compress
from operator import or_

from bot.model.choice import Choice, FromStock, cards_of, place_of
from bot.model.kinds import Help
from bot.model.preferences import Preference
from bot.model.view import GameView, Offer, Options, TableView
from engine.moves import DRAW, Area
from engine.piles import is_pointless
from engine.stock import knows_stock


def offers_at(game: GameView, options: Options, *, live_table: bool) -> Offer:
    if not game.is_open:
        return Offer.NOTHING
    scene, has_help = game.scene, game.kind.help is not Help.NONE
    has_ways_out = options.impasse is not None and has_help and not game.sealed
    plays_on = not (options.stuck or options.can_finish or scene.trap)
    draws = not scene.trap and game.rules.can_draw(game.seen)
    conditions = {
        Offer.DRAW: draws,
        Offer.SKIP: draws and plays_on and not game.kind.face_up and _skip_can_help(game, options),
        Offer.UNDO: game.can_undo,
        Offer.REDO: game.can_redo,
        Offer.HINT: plays_on
        and has_help
        and (game.kind.help is not Help.SOLVER or bool(game.practice)),
        Offer.FINISH: options.can_finish,
        Offer.REVIEW: has_ways_out,
        Offer.GO_BACK: scene.rewind_to is not None
        or (has_ways_out and game.can_undo and not scene.coach_sees_no_win),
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
