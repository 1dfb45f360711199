"""A puzzle names each move, since a tap on a pile might pick the wrong place, and cost the try."""

from collections import defaultdict
from collections.abc import Iterator

from discord.utils import as_chunks

from bot.model.choice import Choice, FromStock, facts_of_choice
from bot.model.view import GameView, TableView
from cogs.common.controls import Action, Control
from cogs.common.markup import small
from cogs.common.parts import MAX_OPTIONS, Button, Menu, Option, Part, Row, blue_if, table_button
from cogs.table.grid import fits
from cogs.table.menu import columns_first
from engine.cards import label
from engine.message import _
from engine.moves import DRAW, Area, Move, takes_back
from engine.piles import is_pointless

_MOST_BUTTONS = 9


def move_controls(table: TableView) -> Iterator[Part]:
    """If buttons would be too many, each kind of move that any card could make gets a menu."""
    game, named = table.game, _named_choices(table)
    buttons: list[Button] = []
    menus = defaultdict(list)
    for name, choice in named.items():
        is_advised = choice == game.scene.advice
        if len(named) > _MOST_BUTTONS and not is_advised and (prompt := _menu_for(game, choice)):
            menus[prompt].append(Option(name, str(choice)))
        else:
            style = blue_if(is_advised)
            buttons.append(table_button(game, name, Action.MOVE, style, str(choice)))
    if any("↓" in button.label for button in buttons):
        yield small(_("↓ takes a card back from home."))
    yield from _rows_of(buttons)
    for prompt, listed in menus.items():
        for options in as_chunks(iter(listed), MAX_OPTIONS):
            # The argument only keeps the menus' ids apart.
            control = Control(Action.MENU, game.id, game.revision, options[0].value)
            yield Menu(prompt, control, options)


def _rows_of(buttons: list[Button]) -> Iterator[Row]:
    while buttons:
        has_a_word = any(each.label != each.label.upper() for each in buttons[:3])
        count = 3 if fits(buttons[:3]) and not has_a_word else 2
        yield Row(buttons[:count])
        buttons = buttons[count:]


def _named_choices(table: TableView) -> dict[str, Choice]:
    """They go by pile and not by merit, so that their order gives nothing away."""
    game = table.game
    legal = (move for move, _useful in table.options.moves if move != DRAW)
    moves = [move for move in legal if not is_pointless(game.seen, move)]
    moves.sort(key=lambda move: (takes_back(move), columns_first(move.source), move))
    from_stock = [FromStock(play.card, play.line[-1].target) for play in table.options.stock_plays]
    choices: list[Choice] = [*moves, *sorted(from_stock)]
    named: dict[str, Choice] = {}
    for choice in choices:
        named.setdefault(_name_of(game, choice), choice)
    if advice := game.scene.advice:
        named[_name_of(game, advice)] = advice
    return named


def _menu_for(game: GameView, choice: Choice) -> str | None:
    target = choice.target
    if isinstance(choice, Move) and takes_back(choice):
        return _("Take a card back…")
    if target.area is Area.CELL:
        return _("Move to a cell…")
    if target.area is Area.COLUMN and not game.seen.columns[target.slot]:
        return _("Move to a space…")
    return None


def _name_of(game: GameView, choice: Choice) -> str:
    """One cell or space is as good as another, so they share a name."""
    if not (facts := facts_of_choice(game.rules, game.seen, choice)):
        return _("Draw")
    card, target = label(facts.card), choice.target
    if target.area is Area.FOUNDATION:
        return _("{card} home", card=card)
    if target.area is Area.CELL:
        place: str = _("cell")
    else:
        column = game.seen.columns[target.slot]
        place = label(column[-1]) if column else _("space")
    arrow = "↓" if takes_back(facts.move) else "→"
    return card + arrow + place
