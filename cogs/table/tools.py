"""These are a table's buttons that name no card."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.model.scene import Event, Note, Panel
from bot.model.terms import NOBODY
from bot.model.view import GameView, Offer, TableView
from cogs.common.controls import Action
from cogs.common.parts import PLAIN, Button, Row, blue_if, learn_button, row, table_button
from engine.message import _
from engine.moves import DRAW

SPARE = (Action.LIVE_TABLE, Action.RULES)
"""These make way for cards, since More has them too."""


def tools_of(table: TableView) -> list[Button]:
    """Skip stands above Draw and Redo above Undo, and what only some positions offer follows."""
    game, offers = table.game, table.offers
    skip = table_button(game, _("Skip"), Action.SKIP, blue_if(game.scene.advises_skip))
    tools = [unless_offered(table, Offer.SKIP, skip)] if has_skip(game) else []
    tools.append(unless_offered(table, Offer.REDO, table_button(game, _("Redo"), Action.REDO)))
    if Offer.GO_BACK in offers and not table.options.impasse:
        tools.append(_go_back(game))
    if Offer.COACH in offers:
        tools.append(table_button(game, _("Coach"), Action.COACH))
    if table.suggestions:
        leader = str(table.suggestions[0].move)
        tools.append(table_button(game, _("Take it"), Action.TAKE_SUGGESTION, argument=leader))
    if isinstance(note := game.scene.note, Note) and note.event is Event.FIRST_GAME:
        tools.append(learn_button(game.rules))
    return [*tools, *spare_tools(table)]


def has_skip(game: GameView) -> bool:
    return bool(game.rules.draw) and not game.rules.folds_draws


def spare_tools(table: TableView) -> Iterator[Button]:
    if Offer.LIVE_TABLE in table.offers:
        yield table_button(table.game, _("Live table"), Action.LIVE_TABLE)
    yield table_button(table.game, _("Rules"), Action.RULES)


def holds_redos_place(game: GameView) -> bool:
    """The place is kept after the last redo too, lest one press too many play a card."""
    note = game.scene.note
    return game.redos > 0 or (isinstance(note, Note) and note.redone)


def standing_row(table: TableView, *, must_draw: bool) -> Row | None:
    game, scene = table.game, table.game.scene
    is_only_move = must_draw and Offer.HINT in table.offers and not scene.coach_sees_no_win
    leads = (scene.advice == DRAW or is_only_move) and not scene.advises_skip
    return row(
        draw_button(table, blue_if(leads)),
        unless_offered(table, Offer.UNDO, table_button(game, _("Undo"), Action.UNDO)),
        unless_offered(table, Offer.HINT, table_button(game, _("Hint"), Action.HINT)),
        table_button(game, _("More"), Action.PANEL, argument=Panel.MORE),
    )


def draw_button(table: TableView, style: ButtonStyle = PLAIN) -> Button | None:
    draw = table_button(table.game, _("Draw"), Action.MOVE, style, str(DRAW))
    return unless_offered(table, Offer.DRAW, draw) if table.game.rules.stock else None


def ways_out_of(table: TableView, contests_own: Sequence[Button]) -> Row | None:
    game, offers = table.game, table.offers
    return row(
        *contests_own,
        _go_back(game) if Offer.GO_BACK in offers else None,
        table_button(game, _("Review"), Action.END_AND_REVIEW) if Offer.REVIEW in offers else None,
        table_button(game, _("New game"), Action.NEW) if game.player_id != NOBODY else None,
    )


def unless_offered(table: TableView, offer: Offer, button: Button) -> Button:
    """A button that can do nothing is greyed out, so that the others keep their places."""
    return button if offer in table.offers else button._replace(style=PLAIN, disabled=True)


def _go_back(game: GameView) -> Button:
    style = blue_if(game.scene.rewind_to is not None)
    return table_button(game, _("Go back"), Action.REWIND, style)
