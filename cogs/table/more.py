"""More opens in place of the table's controls or, in co-op, in a private panel."""

from collections.abc import Iterator

from discord import ui

from bot.model.scene import Panel
from bot.model.terms import Seats
from bot.model.view import GameView, Offer, TableView
from bot.text.wording import status_of
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted
from cogs.common.parts import RED, Button, Part, Picker, Row, Text, rows
from cogs.common.screen import Screen
from cogs.settings.screens import preferences_menu
from cogs.table.buttons import crowded_out
from engine.message import _, joined, plural

MAX_GUESTS = 10


def panel(table: TableView) -> Iterator[Part]:
    return _Panels(table, aside=False).open_one()


def side_screen(table: TableView, *, stale: bool = False) -> Screen:
    game = table.game
    heading = dotted(bold(game.rules.title), _("More"))
    if not game.is_open:
        return Screen(heading, body=[Text(_("This game is over."))])
    body = list(_Panels(table, aside=True).open_one())
    if stale:
        body.insert(0, Text(_("Somebody moved just then, so that did nothing. Try again.")))
    elif game.scene.panel is Panel.PLAY:
        body.insert(0, Text(status_of(table).headline))
    return Screen(heading, body=body)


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


class _Panels:
    def __init__(self, table: TableView, *, aside: bool) -> None:
        self._table, self._game, self._aside = table, table.game, aside

    def open_one(self) -> Iterator[Part]:
        if self._game.scene.panel in (Panel.PLAY, Panel.MORE):
            yield from self._more()
        elif self._game.scene.panel is Panel.CO_OP:
            yield from self._co_op()
        else:
            question, label, action = _question(self._game)
            yield Text(question)
            confirm = Button(label, self._control(action, "yes"), RED)
            yield Row([confirm])
            yield Row([self._back()])  # A second tap on a table's bottom row lands here.

    def _control(self, action: Action, argument: str = "") -> Control:
        return Control(action, self._game.id, self._game.revision, argument, self._aside)

    def _button(self, label: str, action: Action, argument: str = "") -> Button:
        return Button(label, self._control(action, argument))

    def _opens(self, label: str, target: Panel) -> Button:
        return self._button(label, Action.PANEL, target)

    def _back(self) -> Button:
        return self._opens(_("Back"), Panel.PLAY)

    def _more(self) -> Iterator[Part]:
        game = self._game
        coach = self._opens(_("Coach"), Panel.CONFIRM_COACH)
        if game.practice:  # It has nothing to lose.
            coach = self._button(_("Coach"), Action.COACH)
        first = [self._button(_("Rules"), Action.RULES), coach]
        first.append(self._button(_("Bring down"), Action.BRING_DOWN))
        yield from rows(
            self._button(button.label, button.control.action, button.control.argument)
            for button in crowded_out(self._table)
        )
        yield from rows(first)
        yield from rows(
            [
                self._button(_("New game"), Action.NEW),
                self._opens(_("Restart"), Panel.CONFIRM_RESTART),
                self._opens(_("Give up"), Panel.CONFIRM_GIVE_UP),
            ]
        )
        if Offer.CO_OP in self._table.offers:
            switch = self._button(_("Suggestions: off"), Action.SUGGESTIONS, "on")
            if game.takes_suggestions:
                switch = self._button(_("Suggestions: on"), Action.SUGGESTIONS, "off")
            yield from rows([self._opens(_("Co-op"), Panel.CO_OP), switch])
        yield preferences_menu(self._control(Action.TABLE_SETTINGS), game.preferences)
        if not self._aside:  # It comes last, near where More was.
            yield from rows([self._back()])

    def _co_op(self) -> Iterator[Part]:
        buttons, seats = [self._back()], self._game.seats
        if seats is not Seats.EVERYONE:
            buttons.append(self._button(_("Open to all"), Action.SEATS, Seats.EVERYONE))
        if seats is not Seats.NOBODY:
            buttons.append(self._button(_("Only me"), Action.SEATS, Seats.NOBODY))
        invited = [mate.user_id for mate in self._table.crew if mate.invited]
        terms = _(
            "Let others move on this table. A co-op game is **practice**, and stays off the boards."
        )
        invite = self._control(Action.INVITE)
        yield Text(terms)
        yield Picker(ui.UserSelect, _("Invite members…"), invite, invited, MAX_GUESTS)
        yield from rows(buttons)
