"""The private panel that a member gets from a table where they have no seat."""

from discord import ButtonStyle

from bot.model.view import TableView
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, mention, small
from cogs.common.parts import Button, Menu, Part, Text, rows
from cogs.common.screen import Screen
from cogs.table.menu import move_options
from engine.message import _


def spectator_screen(table: TableView, note: str = "", page: int = 0) -> Screen:
    game = table.game
    body: list[Part] = [Text(note)] if note else []
    if game.is_open and game.takes_suggestions:
        control = Control(Action.SUGGEST, game.id, game.revision)
        body.append(Text(small(_("Pressing a pile or Draw on the table votes for that move."))))
        body.append(Menu(_("Suggest a move…"), control, move_options(table, page)))
    elif game.is_open:
        body.append(Text(small(_("The player has turned suggestions off."))))
    own = Button(_("Start my own game"), Control(Action.OWN_GAME, game.id), ButtonStyle.primary)
    body += rows([Button(_("Cheer"), Control(Action.CHEER, game.id)), own])
    heading = _(
        "You're watching {name} play {game}.",
        name=mention(game.player_id),
        game=bold(game.rules.title),
    )
    return Screen(heading, body=body)
