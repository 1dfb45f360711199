"""What watchers see: the private panel behind another's table, and the list of live games."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.game import Game
from cogs.kit.controls import Action, Control, Item, button, menu, rows, text
from cogs.kit.screen import Screen, mention, moment
from cogs.screens.moves import move_options
from engine.assists import ranked_moves
from engine.words import counted

_GAMES_LISTED = 15


def spectator_screen(game: Game, note: str = "", page: int = 0) -> Screen:
    body: list[Item] = [text(note)] if note else []
    if game.is_open and game.takes_suggestions:
        options = move_options(game.rules, game.seen, ranked_moves(game.rules, game.seen), page)
        body.append(
            menu("Suggest a move…", Control(Action.SUGGEST, game.id, game.revision), options)
        )
    elif game.is_open:
        body.append(text("-# The player has turned suggestions off."))
    own = button("Start my own game", Control(Action.OWN_GAME, game.id), ButtonStyle.primary)
    body += rows([button("Cheer", Control(Action.CHEER, game.id)), own])
    heading = f"You're watching {mention(game.player_id)} play **{game.rules.title}**."
    return Screen(heading, body=body)


def watch_screen(games: Sequence[Game]) -> Screen:
    lines = [
        f"{mention(game.player_id)} · **{game.rules.title}** · "
        f"[Watch](https://discord.com/channels/{game.guild_id}/{game.channel_id}/{game.message_id})\n"
        f"-# {game.position.cards_home}/{game.rules.size} home · {counted(game.moves, 'move')} · "
        f"{moment(game.updated_at)}"
        for game in games[:_GAMES_LISTED]
    ]
    if len(games) > _GAMES_LISTED:
        lines.append(f"…and {len(games) - _GAMES_LISTED} more")
    nobody = "Nobody is playing where you can see. `/solitaire new` gives them something to watch."
    return Screen("### Live games", body=[text("\n".join(lines) or nobody)])
