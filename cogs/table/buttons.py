"""A table's controls during play: the cards that can move, one standing row, and the menu."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from discord import ButtonStyle

from bot.model.movable import Movable, movable_cards
from bot.model.preferences import Preference
from bot.model.scene import Panel
from bot.model.terms import NOBODY
from bot.model.view import GameView, Offer, TableView
from cogs.common.controls import Action, Control
from cogs.common.parts import Button, Menu, Part, Row, Text, table_button
from cogs.table.grid import grid
from cogs.table.menu import move_options
from cogs.table.status import status_text
from engine.message import _
from engine.moves import DRAW, WASTE, Area, Move, pile_label
from engine.words import button_name

PLAIN, USEFUL, ADVISED = ButtonStyle.secondary, ButtonStyle.success, ButtonStyle.primary


def play_controls(table: TableView, *, stale: bool) -> Iterator[Part]:
    game, cards = table.game, movable_cards(table)
    yield Text(status_text(table, stale))
    yield from changing_rows(table, cards, list(_occasional(table)))
    yield Row(list(_standing(table, must_draw=_shows_cards(game) and not cards)))
    yield move_menu(table)


def move_menu(table: TableView) -> Menu:
    game = table.game
    prompt = _("Now pick the place…") if game.scene.menu_page else _("Move exactly…")
    options = move_options(table, game.scene.menu_page)
    return Menu(prompt, Control(Action.MENU, game.id, game.revision), options)


def changing_rows(
    table: TableView, cards: Sequence[Movable], others: Sequence[Button]
) -> list[Row]:
    """As many rows at every move. `others` has the most needed last."""
    game, by_need = table.game, sorted(others, key=_need)
    height = 2 if _shows_cards(game) and not game.rules.cells else 3
    tries = (
        grid(shown, [button for button in others if button in by_need[dropped:]], height)
        for dropped in range(len(others) + 1)
        for shown in _ways_to_show(table, cards)
    )
    rows = next(filter(None, tries))
    if len(rows) < height:
        rows.insert(-1, Row([_notice(game, _("No other move"), "other")]))
    return rows


def crowded_out(table: TableView) -> list[Button]:
    """What a wide game's numbered piles leave no room for. More has these."""
    others = list(_occasional(table))
    shown = [b for row in changing_rows(table, movable_cards(table), others) for b in row.parts]
    in_more_anyway = (Action.RULES, Action.COACH)
    return [b for b in others if b not in shown and b.control.action not in in_more_anyway]


def _need(button: Button) -> tuple[bool, ...]:
    action = button.control.action
    is_fleeting = action is Action.REDO
    return button.style is ADVISED, is_fleeting, action is not Action.RULES


def _shows_cards(game: GameView) -> bool:
    """A member who has turned guides off gets the numbered piles, and finds the moves alone."""
    return Preference.GUIDES in game.preferences


def _ways_to_show(table: TableView, cards: Sequence[Movable]) -> Iterator[list[Button]]:
    """The fullest first. A card that does not fit is left to the menu."""
    game = table.game
    if Offer.FINISH in table.offers:
        yield [table_button(game, _("Finish for me"), Action.FINISH, ADVISED)]
    elif table.options.stuck:
        yield list(_ways_out(table)) or [_notice(game, _("No card can move"), "none")]
    elif not _shows_cards(game):
        off_the_piles = [card for card in cards if card.is_advised and not _has_pile_button(card)]
        yield [*_piles(game), *(_card(game, card) for card in off_the_piles)]
    elif not cards:
        yield [_notice(game, _("No card can move"), "none")]
    else:
        for count in range(len(cards), 0, -1):
            yield [_card(game, card) for card in sorted(cards[:count], key=attrgetter("place"))]


def _card(game: GameView, card: Movable) -> Button:
    name, source = button_name(card.facts), card.facts.move.source
    if card.draws:
        name += f" ↻{card.draws}"
    elif source.area is Area.FOUNDATION:
        name += " ↓"
    elif card.facts.has_twin and source != WASTE:
        name += f" #{pile_label(source)}"
    style = ADVISED if card.is_advised else USEFUL if card.is_useful else PLAIN
    return table_button(game, name, Action.MOVE, style, str(card.choice))


def _has_pile_button(card: Movable) -> bool:
    return not card.draws and card.facts.move.source.area is not Area.FOUNDATION


def _piles(game: GameView) -> Iterator[Button]:
    rules, advice = game.rules, game.scene.advice
    for pile in rules.open_piles(game.seen):
        style = ADVISED if isinstance(advice, Move) and advice.source == pile else PLAIN
        yield table_button(game, rules.pile_label(game.seen, pile), Action.TAP, style, str(pile))


def _notice(game: GameView, words: str, key: str) -> Button:
    """Keeps a row's height where there is nothing to press."""
    return table_button(game, words, Action.TAP, argument=key)._replace(disabled=True)


def _ways_out(table: TableView) -> Iterator[Button]:
    game = table.game
    if Offer.GO_BACK in table.offers:
        yield _go_back(game)
    if Offer.REVIEW in table.offers:
        yield table_button(game, _("Review"), Action.END_AND_REVIEW)
    if game.player_id != NOBODY:
        yield table_button(game, _("New game"), Action.NEW)


def _go_back(game: GameView) -> Button:
    style = PLAIN if game.scene.rewind_to is None else ADVISED
    return table_button(game, _("Go back"), Action.REWIND, style)


def _occasional(table: TableView) -> Iterator[Button]:
    """What only some positions offer, and then one button that is always there."""
    game, offers = table.game, table.offers
    if Offer.COACH in offers:
        yield table_button(game, _("Coach"), Action.COACH)
    if table.suggestions:
        leader = str(table.suggestions[0].move)
        yield table_button(game, _("Take it"), Action.TAKE_SUGGESTION, argument=leader)
    if Offer.REDO in offers:
        yield table_button(game, _("Redo"), Action.REDO)
    if Offer.SKIP in offers:
        style = ADVISED if game.scene.advises_skip else PLAIN
        yield table_button(game, _("Skip"), Action.SKIP, style)
    if Offer.GO_BACK in offers and not table.options.stuck:
        yield _go_back(game)
    yield anchor(table)


def anchor(table: TableView) -> Button:
    """It is always there, so that the last of the changing rows is never empty."""
    if Offer.LIVE_TABLE in table.offers:
        return table_button(table.game, _("Live table"), Action.LIVE_TABLE)
    return table_button(table.game, _("Rules"), Action.RULES)


def _standing(table: TableView, *, must_draw: bool) -> Iterator[Button]:
    """A button that can do nothing is greyed out, so that the others keep their places."""
    game, scene = table.game, table.game.scene

    def unless_offered(offer: Offer, button: Button) -> Button:
        return button if offer in table.offers else button._replace(style=PLAIN, disabled=True)

    if game.rules.stock:
        is_only_move = must_draw and Offer.HINT in table.offers and not scene.coach_sees_no_win
        leads = (scene.advice == DRAW or is_only_move) and not scene.advises_skip
        draw = table_button(game, _("Draw"), Action.MOVE, ADVISED if leads else PLAIN, str(DRAW))
        yield unless_offered(Offer.DRAW, draw)
    yield unless_offered(Offer.UNDO, table_button(game, _("Undo"), Action.UNDO))
    yield unless_offered(Offer.HINT, table_button(game, _("Hint"), Action.HINT))
    yield table_button(game, _("More"), Action.PANEL, argument=Panel.MORE)
