"""A table in play has its cards, a row of tools, a standing row and a menu, in that order."""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter

from bot.model.offers import Movable, movable_cards
from bot.model.terms import Preference
from bot.model.view import GameView, Offer, TableView
from cogs.common.controls import Action, Control
from cogs.common.parts import BLUE, GREEN, PLAIN, Button, Menu, Part, Row, blue_if, table_button
from cogs.table.grid import Rows, fits, grid
from cogs.table.menu import move_options
from cogs.table.status import status_text
from cogs.table.tools import SPARE, holds_redos_place, standing_row, tools_of, ways_out_of
from engine.message import _, plural
from engine.moves import WASTE, Move, pile_label, takes_back
from engine.words import button_name, explain_draws


def play_controls(table: TableView, ways_out: Sequence[Button] = ()) -> list[Part]:
    """At an impasse the ways out take the bottom row, where no second tap can land on them."""
    game, cards = table.game, movable_cards(table)
    rows = _changing_rows_of(table, cards)
    shown = {button.control.argument for button in chain(*rows)}
    left_out = sum(str(card.choice) not in shown for card in cards) if _shows_cards(game) else 0
    draws = next((card.draws for card in cards if card.draws and str(card.choice) in shown), 0)
    status = status_text(table, explain_draws(draws) if draws else "")
    menu = _move_menu(table, left_out)
    standing = standing_row(table, must_draw=_shows_cards(game) and not cards)
    if table.options.impasse:
        return [status, menu, *map(Row, rows), standing, ways_out_of(table, ways_out)]
    return [status, *map(Row, rows), standing, menu]


def changing_rows(
    table: TableView, cards: Sequence[Movable], tools: Sequence[Button], height: int
) -> Rows:
    """The tools have the last row to themselves, unless the cards need it."""
    needed = _needed(table.game, tools)
    tries = (
        _laid_out(table, shown, tools, needed[:kept], height)
        for kept in range(len(needed), -1, -1)
        for shown in _ways_to_show(table, cards)
    )
    return next(filter(None, tries))


def height_of(game: GameView) -> int:
    """A game has as many changing rows at every move."""
    return 2 if _shows_cards(game) and not game.rules.cells else 3


def crowded_out(table: TableView) -> list[Button]:
    """Return the tools that the table has no room for, which More offers instead."""
    shown = list(chain(*_changing_rows_of(table, movable_cards(table))))
    in_more_anyway = (Action.RULES, Action.COACH)
    unseen = (tool for tool in tools_of(table) if tool not in shown and not tool.disabled)
    return [tool for tool in unseen if tool.control.action not in in_more_anyway]


def _changing_rows_of(table: TableView, cards: Sequence[Movable]) -> Rows:
    height = height_of(table.game) - bool(table.options.impasse)  # The menu takes the first.
    return changing_rows(table, cards, tools_of(table), height)


def _needed(game: GameView, tools: Sequence[Button]) -> list[Button]:
    """List the tools that no card may push out, the most needed first."""
    needed = [
        tool
        for tool in tools
        if tool.control.action not in SPARE and (holds_redos_place(game) or not tool.disabled)
    ]
    return sorted(needed, key=lambda b: (b.style is not BLUE, b.control.action != Action.REDO))


def _laid_out(
    table: TableView,
    cards: list[Button],
    tools: Sequence[Button],
    needed: Sequence[Button],
    height: int,
) -> Rows | None:
    lead = [tool for tool in tools if tool in needed]
    if not fits(lead):
        return None
    toolbar = lead
    for tool in sorted(tools, key=lambda tool: tool.control.action is not Action.LIVE_TABLE):
        if fits(wider := [each for each in tools if each in toolbar or each is tool]):
            toolbar = wider
    if (rows := grid(cards, min(len(cards), height - 1))) is None:
        return grid(cards, height, lead)
    # Tools flow up among the cards if one would stand alone, or a long one would hide the rest.
    live = [tool for tool in tools if tool in toolbar or tool.control.action is Action.LIVE_TABLE]
    may_flow = len(toolbar) < max(2, len(live)) and not holds_redos_place(table.game)
    if may_flow and (flowed := grid([*cards, *live], height)):
        return flowed
    notices = [[_notice(table, place)] for place in range(len(rows), height - 1)]
    return [*rows, *notices, toolbar]


def _notice(table: TableView, place: int) -> Button:
    """A notice keeps a row's height where there is nothing to press."""
    if table.options.can_finish:
        words = _("All cards are showing")
    elif table.options.stuck:
        words = _("No move helps")
    else:
        words = _("No other move") if place else _("No card can move")
    return table_button(table.game, words, Action.TAP, argument=f"-{place}")._replace(disabled=True)


def _shows_cards(game: GameView) -> bool:
    """A member who has turned guides off gets the numbered piles, and finds the moves alone."""
    return Preference.GUIDES in game.preferences


def _ways_to_show(table: TableView, cards: Sequence[Movable]) -> Iterator[list[Button]]:
    """The fullest comes first. A card that does not fit is left to the menu."""
    game = table.game
    if Offer.FINISH in table.offers:
        yield [table_button(game, _("Finish for me"), Action.FINISH, BLUE)]
    elif not (_shows_cards(game) or table.options.impasse):
        off_the_piles = (card for card in cards if card.draws or takes_back(card.facts.move))
        yield [*_piles(game), *(_card(game, card) for card in off_the_piles if card.is_advised)]
    elif table.options.stuck or not cards:
        yield []
    else:
        for count in range(len(cards), 0, -1):
            shown = sorted(cards[:count], key=attrgetter("place"))
            if count > 1 and all(card.stands_out for card in shown):  # The worse are in the menu.
                shown = [card._replace(stands_out=False) for card in shown]
            yield [_card(game, card) for card in shown]


def _card(game: GameView, card: Movable) -> Button:
    name, move = button_name(card.facts), card.facts.move
    if card.draws:
        name += f" ↻{card.draws}"
    elif takes_back(move):
        name += " ↓"
    elif card.facts.has_twin and move.source != WASTE:
        name += f" #{pile_label(move.source)}"
    style = BLUE if card.is_advised else GREEN if card.stands_out else PLAIN
    return table_button(game, name, Action.MOVE, style, str(card.choice))


def _piles(game: GameView) -> Iterator[Button]:
    rules, advice = game.rules, game.scene.advice
    for pile in rules.open_piles(game.seen):
        style = blue_if(isinstance(advice, Move) and advice.source == pile)
        yield table_button(game, rules.pile_label(game.seen, pile), Action.TAP, style, str(pile))


def _move_menu(table: TableView, cards_left_out: int) -> Menu:
    game, options = table.game, move_options(table, table.game.scene.menu_page)
    prompt = _("Move exactly…") if options else _("No card can move")
    if game.scene.menu_page:
        prompt = _("Now pick the place…")
    elif cards_left_out and not (table.options.stuck or table.options.can_finish):
        prompt = plural("{n} more card can move…", "{n} more cards can move…", cards_left_out)
    return Menu(prompt, Control(Action.MENU, game.id, game.revision), options)
