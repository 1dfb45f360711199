"""A member gets this private panel from a table where they have no seat."""

from collections.abc import Iterator

from bot.model.choice import describe_choice
from bot.model.view import Role, TableView
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted, lines, people, player_of, small
from cogs.common.parts import Menu, Part, button, row
from cogs.common.screen import Screen
from cogs.table.buttons import crowded_out
from cogs.table.menu import move_options
from engine.message import _, plural


def spectator_screen(table: TableView, asker_id: int, note: str = "", page: int = 0) -> Screen:
    game, facts = table.game, {"name": player_of(table.game), "game": bold(table.game.rules.title)}
    heading = _("You're watching {name} play {game}.", **facts)
    body: list[Part] = [note]
    if game.is_open and table.role_of(asker_id) is Role.GUEST:
        heading = _("You're playing {game} with {name}.", **facts)
        body.append(small(_("You can move, undo and ask for hints. The rest is the player's.")))
    elif game.is_open and game.takes_suggestions:
        how = small(_("Pressing a card or Draw on the table votes for that move."))
        control = Control(Action.SUGGEST, game.id, game.revision)
        body.append(lines(*_votes(table), how))
        body.append(Menu(_("Suggest a move…"), control, move_options(table, page)))
    elif game.is_open:
        body.append(small(_("The player has turned suggestions off.")))
    own = button(_("Start my own game"), Action.OWN_GAME, game.id)
    body.append(row(button(_("Cheer"), Action.CHEER, game.id), own))
    if game.is_open:
        body.append(row(*(b for b in crowded_out(table) if b.control.action is Action.LIVE_TABLE)))
    return Screen(heading, body)


def _votes(table: TableView) -> Iterator[str]:
    game = table.game
    for choice, votes, voters in table.suggestions:
        move = "💡 " + describe_choice(game.rules, game.seen, choice)
        yield dotted(move, plural("{n} vote", "{n} votes", votes), people(voters, table.names))
