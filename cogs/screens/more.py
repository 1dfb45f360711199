"""What More puts in place of a table's controls."""

from collections.abc import Iterator
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.game import Game, Kind, Panel, Seats
from bot.services.tables import Table
from cogs.kit.controls import Action, Button, Control, Item, rows, table_button, text
from cogs.screens.settings import settings_menu

_CONFIRMATIONS = {
    Panel.CONFIRM_COACH: (
        "The coach sees the hidden cards, so **this game becomes practice** and can't rank.",
        "Coach me",
        Action.COACH,
    ),
    Panel.CONFIRM_RESTART: (
        "This gives up the game and deals the same cards again, as practice.",
        "Restart",
        Action.AGAIN,
    ),
    Panel.CONFIRM_GIVE_UP: (
        "Give up this game? It can't be reopened.",
        "Yes, give up",
        Action.GIVE_UP,
    ),
}


def panel(table: Table) -> Iterator[Item]:
    game = table.game
    if game.scene.panel is Panel.MORE:
        yield from _more(game)
    elif game.scene.panel is Panel.CO_OP:
        yield from _co_op(table)
    else:
        question, label, action = _CONFIRMATIONS[game.scene.panel]
        yield text(question)
        yield from rows([table_button(game, label, action, ButtonStyle.danger), _back(game)])


def _opens(game: Game, label: str, target: Panel) -> Button:
    return table_button(game, label, Action.PANEL, argument=target)


def _back(game: Game) -> Button:
    return table_button(game, "Back", Action.PANEL, ButtonStyle.primary, Panel.PLAY)


def _more(game: Game) -> Iterator[Item]:
    coach = (
        table_button(game, "Coach", Action.COACH)
        if game.coached
        else _opens(game, "Coach", Panel.CONFIRM_COACH)
    )
    yield from rows([_back(game), table_button(game, "Rules", Action.RULES), coach])
    yield from rows(
        [
            table_button(game, "Bring down", Action.BRING_DOWN),
            _opens(game, "Restart", Panel.CONFIRM_RESTART),
            _opens(game, "Give up", Panel.CONFIRM_GIVE_UP),
        ]
    )
    if game.kind is Kind.SOLO and not game.private and game.guild_id:
        now, then = ("on", "off") if game.takes_suggestions else ("off", "on")
        switch = table_button(game, f"Suggestions: {now}", Action.SUGGESTIONS, argument=then)
        yield from rows([_opens(game, "Co-op", Panel.CO_OP), switch])
    yield text("-# Settings: tick the ones that you want.")
    yield settings_menu(Control(Action.TABLE_SETTINGS, game.id, game.revision), game.settings)


def _co_op(table: Table) -> Iterator[Item]:
    game = table.game
    invite: ui.UserSelect[Any] = ui.UserSelect(
        custom_id=str(Control(Action.INVITE, game.id, game.revision)),
        placeholder="Invite members…",
        min_values=0,
        max_values=10,
        default_values=[discord.Object(mate.user_id) for mate in table.crew if mate.invited],
    )
    buttons = [_back(game)]
    if game.seats is not Seats.EVERYONE:
        buttons.append(table_button(game, "Open to all", Action.SEATS, argument=Seats.EVERYONE))
    if game.seats is not Seats.NOBODY:
        buttons.append(table_button(game, "Only me", Action.SEATS, argument=Seats.NOBODY))
    yield text(
        "Let others move on this table. A co-op game is **practice**, and stays off the boards."
    )
    yield ui.ActionRow(invite)
    yield from rows(buttons)
