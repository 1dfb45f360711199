"""A table's controls during play. Only the row that Hint begins ever changes its buttons."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.model.choice import Choice, FromStock, describe_choice, facts_of_choice
from bot.model.preferences import Preference
from bot.model.scene import Note, Panel
from bot.model.view import GameView, Offer, TableView
from bot.text.wording import STALE, status_of
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted, lines, person, small
from cogs.common.parts import (
    BUTTONS_A_ROW,
    Button,
    Menu,
    Part,
    Row,
    Section,
    Text,
    rows,
    table_button,
)
from cogs.table.menu import move_options
from engine.cards import label
from engine.hints.reasons import Why
from engine.legal import can_draw
from engine.message import _, joined, plural
from engine.moves import CELLS, COLUMNS, DRAW, WASTE, Area, Move
from engine.words import pile_label

PLAIN, USEFUL, NEXT = ButtonStyle.secondary, ButtonStyle.success, ButtonStyle.primary
_NAME_LENGTH = 20


def play_controls(table: TableView, *, stale: bool) -> Iterator[Part]:
    game = table.game
    yield Text(status_text(table, stale))
    yield from rows(_taps(table))
    yield Row(list(_tools(table)))
    yield Row([table_button(game, _("Hint"), Action.HINT), *_offers(table)][:BUTTONS_A_ROW])
    prompt = _("Now pick the place…") if game.scene.menu_page else _("Move exactly…")
    options = move_options(table, game.scene.menu_page)
    yield Menu(prompt, Control(Action.MENU, game.id, game.revision), options)
    yield Row(list(_footer(table)))
    if table.suggestions:
        yield _suggestions(table)


def status_text(table: TableView, stale: bool) -> str:
    """Two lines, whatever happened."""
    game, status = table.game, status_of(table)
    if stale:
        status = STALE
    elif game.mover_id and game.scene.shows_a_move and not table.options.stuck:
        mover = person(game.mover_id, table.names, _NAME_LENGTH)
        status = status._replace(detail=_("last move by {name}", name=mover))
    is_news = stale or table.options.stuck or table.options.can_finish
    return lines(bold(status.headline) if is_news else status.headline, small(status.detail))


def _taps(table: TableView) -> Iterator[Button]:
    game, rules, advice = table.game, table.game.rules, table.game.scene.advice
    styles = {}
    if Preference.GUIDES in game.preferences:
        styles = {move.source: USEFUL for move, useful in table.options.moves if useful}
    if isinstance(advice, Move):
        styles[advice.source] = NEXT
    piles = [*COLUMNS[: len(game.seen.columns)], *CELLS[: rules.cells]]
    for pile in [*piles, WASTE] if rules.draw else piles:
        yield table_button(game, pile_label(pile), Action.TAP, styles.get(pile, PLAIN), str(pile))


def _tools(table: TableView) -> Iterator[Button]:
    game, rules = table.game, table.game.rules
    note, advice = game.scene.note, game.scene.advice
    skip_is_advised = advice == DRAW and isinstance(note, Note) and note.why is Why.SKIP
    if rules.stock:
        leads = advice in (None, DRAW) and not (skip_is_advised or table.options.stuck)
        style = NEXT if leads and can_draw(rules, game.seen) else PLAIN
        yield table_button(game, _("Draw"), Action.MOVE, style, str(DRAW))
    if rules.draw:
        yield table_button(game, _("Skip"), Action.SKIP, NEXT if skip_is_advised else PLAIN)
    yield table_button(game, _("Undo"), Action.UNDO)
    yield table_button(game, _("Redo"), Action.REDO)._replace(disabled=not game.can_redo)


def _offers(table: TableView) -> Iterator[Button]:
    """What this position has to offer, most pressing first."""
    game, options, advice = table.game, table.options, table.game.scene.advice
    if options.can_finish:
        yield table_button(game, _("Finish for me"), Action.FINISH, USEFUL)
        return
    is_dead_end = options.stuck and not game.sealed
    if is_dead_end:
        yield table_button(game, _("Review"), Action.END_AND_REVIEW)
    if is_dead_end or game.scene.rewind_to is not None:
        yield table_button(game, _("Go back"), Action.REWIND, NEXT)
        return
    if game.coached and not advice:
        yield table_button(game, _("Coach"), Action.COACH)
    has_own_button = isinstance(advice, Move) and advice.source.area is not Area.FOUNDATION
    if advice and not has_own_button:
        yield _plays(game, advice, NEXT)
    if game.scene.offers_autoplay:
        yield table_button(game, _("Autoplay"), Action.AUTOPLAY)
    guided = Preference.GUIDES in game.preferences
    for play in options.stock_taps:
        if not (isinstance(advice, FromStock) and advice.card == play.card):
            choice = FromStock(play.card, play.line[-1].target)
            yield _plays(game, choice, USEFUL if guided and play.useful else PLAIN)


def _plays(game: GameView, choice: Choice, style: ButtonStyle) -> Button:
    facts = facts_of_choice(game.rules, game.seen, choice)
    name = label(facts.card) if facts else _("Draw")
    return table_button(game, name, Action.MOVE, style, str(choice))


def _footer(table: TableView) -> Iterator[Button]:
    game = table.game
    yield table_button(game, _("New game"), Action.NEW)
    yield table_button(game, _("More"), Action.PANEL, argument=Panel.MORE)
    if Offer.LIVE_TABLE in table.offers:
        yield table_button(game, _("Live table"), Action.LIVE_TABLE)


def _suggestions(table: TableView) -> Section:
    game, listed = table.game, []
    for choice, votes, voters in table.suggestions:
        named = ", ".join(person(voter, table.names) for voter in voters)
        move = joined(" ", ("💡", describe_choice(game.rules, game.seen, choice)))
        listed.append(dotted(move, plural("{n} vote", "{n} votes", votes), named))
    leader = str(table.suggestions[0].move)
    take = table_button(game, _("Take it"), Action.TAKE_SUGGESTION, argument=leader)
    return Section(lines(*listed), take)
