"""What watchers see: the private panel behind another's table, and the list of live games."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.model.contests import RaceView
from bot.model.view import GameView, TableView
from cogs.kit.controls import Action, Control
from cogs.kit.markup import bold, dotted, lines, mention, moment, person, small, title
from cogs.kit.parts import Button, Menu, Part, Text, rows
from cogs.kit.screen import Screen
from cogs.screens.moves import move_options
from engine.message import _, joined, plural
from engine.words import counted

_GAMES_LISTED = 12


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


def watch_link(guild_id: int, channel_id: int, message_id: int | None) -> str:
    url = f"https://discord.com/channels/{guild_id}/{channel_id}/{message_id}"
    return joined("", ("[", _("Watch"), f"]({url})"))


def watch_screen(
    guild_id: int, races: Sequence[RaceView], games: Sequence[GameView], names: Mapping[int, str]
) -> Screen:
    every = [*map(_race_listing, races), *(_listing(guild_id, game, names) for game in games)]
    listed = every[:_GAMES_LISTED]
    if len(every) > _GAMES_LISTED:
        listed.append(_("…and {count} more", count=len(every) - _GAMES_LISTED))
    nobody = _(
        "Nobody is playing where you can see. `/solitaire new` gives them something to watch."
    )
    return Screen(title(_("Live games")), body=[Text(lines(*listed) or nobody)])


def _race_listing(view: RaceView) -> str:
    race = view.race
    link = watch_link(race.guild_id, race.channel_id, race.message_id)
    racers = plural("{n} racer", "{n} racers", len(view.racers))
    return lines(
        dotted("🏁 " + _("Race"), bold(race.rules.title), link),
        small(dotted(racers, _("ends {when}", when=moment(race.deadline)))),
    )


def _listing(guild_id: int, game: GameView, names: Mapping[int, str]) -> str:
    link = watch_link(guild_id, game.channel_id, game.message_id)
    home = _("{home}/{total} home", home=game.seen.cards_home, total=game.rules.size)
    return lines(
        dotted(person(game.player_id, names), bold(game.rules.title), link),
        small(dotted(home, counted(game.moves, "move"), moment(game.updated_at))),
    )
