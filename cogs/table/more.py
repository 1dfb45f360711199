"""More opens in place of the table's controls or, in co-op, in a private panel."""

from collections.abc import Iterator
from functools import partial

from discord import ui
from discord.utils import as_chunks

from bot.model.scene import Panel
from bot.model.terms import Seats
from bot.model.view import GameView, Offer, TableView
from bot.text.wording import status_of
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted
from cogs.common.parts import BUTTONS_A_ROW, RED, Button, Part, Picker, rewired, row, table_button
from cogs.common.screen import Screen
from cogs.settings.screens import preferences_menu
from cogs.table.buttons import crowded_out
from engine.message import _, joined, plural

MAX_GUESTS = 10


def panel(table: TableView, *, aside: bool = False) -> list[Part]:
    game = table.game
    back = _opens(game, _("Back"), Panel.PLAY)
    if game.scene.panel in (Panel.PLAY, Panel.MORE):
        return [*_more(table), None if aside else row(back)]  # Back is near where More was.
    if game.scene.panel is Panel.CO_OP:
        return _co_op(table, back)
    question, label, action = _question(game)
    # A second tap on a table's bottom row lands on Back.
    return [question, row(table_button(game, label, action, RED, "yes")), row(back)]


def side_screen(table: TableView) -> Screen:
    game, note = table.game, ""
    heading = dotted(bold(game.rules.title), _("More"))
    if not game.is_open:
        return Screen(heading, [_("This game is over.")])
    if table.stale:
        note = _("Somebody moved just then, so that did nothing. Try again.")
    elif game.scene.panel is Panel.PLAY:
        note = status_of(table).headline
    controls = rewired(panel(table, aside=True), lambda control: control._replace(aside=True))
    return Screen(heading, [note, *controls])


def _cost_of_coaching(game: GameView) -> str:
    if game.seen.all_showing:
        return _("The coach uses the solver, so **this game becomes practice** and can't rank.")
    return _("The coach sees the hidden cards, so **this game becomes practice** and can't rank.")


def _question(game: GameView) -> tuple[str, str, Action]:
    match game.scene.panel:
        case Panel.CONFIRM_COACH:
            return _cost_of_coaching(game), _("Coach me"), Action.COACH
        case Panel.CONFIRM_RESTART:
            cost = _("This gives up the game and deals the same cards again, as practice.")
            return cost, _("Restart"), Action.AGAIN
        case Panel.CONFIRM_REVIEW:
            cost = _("A review ends this game, and it can't be reopened.")
            return cost, _("End and review"), Action.END_AND_REVIEW
        case Panel.CONFIRM_REWIND if game.scene.rewind_to is None:
            way = _("The coach looks for the last position that could be won, and takes you there.")
            warning = (
                None if game.practice else _("If it finds one, **this game becomes practice**.")
            )
            return joined(" ", (way, warning)), _("Yes, go back"), Action.REWIND
        case Panel.CONFIRM_REWIND:
            cost = plural(
                "Going back takes back **{n} move**. Redo can play it again.",
                "Going back takes back **{n} moves**. Redo can play them again.",
                game.scene.rewind_size,
            )
            return cost, _("Yes, go back"), Action.REWIND
    return _("Give up this game? It can't be reopened."), _("Yes, give up"), Action.GIVE_UP


def _opens(game: GameView, label: str, target: Panel) -> Button:
    return table_button(game, label, Action.PANEL, argument=target)


def _more(table: TableView) -> Iterator[Part]:
    game, offer = table.game, partial(table_button, table.game)
    for tools in as_chunks(iter(crowded_out(table)), BUTTONS_A_ROW):
        yield row(*(offer(b.label, b.control.action, argument=b.control.argument) for b in tools))
    coach = _opens(game, _("Coach"), Panel.CONFIRM_COACH)
    if game.practice:  # It has nothing to lose.
        coach = offer(_("Coach"), Action.COACH)
    yield row(offer(_("Rules"), Action.RULES), coach, offer(_("Bring down"), Action.BRING_DOWN))
    yield row(
        offer(_("New game"), Action.NEW),
        _opens(game, _("Restart"), Panel.CONFIRM_RESTART),
        _opens(game, _("Give up"), Panel.CONFIRM_GIVE_UP),
    )
    if Offer.CO_OP in table.offers:
        switch = offer(_("Suggestions: off"), Action.SUGGESTIONS, argument="on")
        if game.takes_suggestions:
            switch = offer(_("Suggestions: on"), Action.SUGGESTIONS, argument="off")
        yield row(_opens(game, _("Co-op"), Panel.CO_OP), switch)
    yield preferences_menu(Control(Action.TABLE_SETTINGS, game.id, game.revision), game.preferences)


def _co_op(table: TableView, back: Button) -> list[Part]:
    game, invited = table.game, [mate.user_id for mate in table.crew if mate.invited]
    terms = _(
        "Let others move on this table. A co-op game is **practice**, and stays off the boards."
    )
    invite = Control(Action.INVITE, game.id, game.revision)
    picker = Picker(ui.UserSelect, _("Invite members…"), invite, invited, MAX_GUESTS)
    switches = (
        table_button(game, label, Action.SEATS, argument=seats)
        for seats, label in ((Seats.EVERYONE, _("Open to all")), (Seats.NOBODY, _("Only me")))
        if seats is not game.seats
    )
    return [terms, picker, row(back, *switches)]
