"""The review and the replay of a finished game."""

from functools import partial

from discord import app_commands

from bot.game import Game
from cogs.kit.answer import answers, is_repeat
from cogs.kit.controls import Action, Control, rows, table_button, text
from cogs.kit.options import chosen_game, game_choices, summary
from cogs.kit.reply import Interaction, Reply
from cogs.kit.screen import Picture, Screen, mention
from cogs.kit.table_click import Needs, on_table
from cogs.screens.picture import frame_picture

UPLOAD_LIMIT = 8 * 2**20
"""Below Discord's least, so that the upload also fits the time allowed for it."""


@app_commands.command(description="Replay one of your finished games as a GIF")
@app_commands.describe(game="Which one (default: the latest)")
@answers
async def replay(reply: Reply, game: str | None = None) -> None:
    games = await reply.services.shelf.finished_games(reply.request.user_id)
    await _send_replay(reply, chosen_game(games, game, "You have no finished game to replay yet."))


@replay.autocomplete("game")
async def _finished_games(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return game_choices(
        await interaction.client.services.shelf.finished_games(interaction.user.id), typed
    )


@on_table(Action.REPLAY, Needs.OWNERSHIP)
async def replay_button(reply: Reply, game: Game, control: Control) -> None:
    if not await is_repeat(reply, control):
        await _send_replay(reply, game)


async def _send_replay(reply: Reply, game: Game) -> None:
    limit = min(UPLOAD_LIMIT, reply.interaction.filesize_limit or UPLOAD_LIMIT)
    gif = await reply.services.hindsight.replay(game, reply.request, limit)
    words = summary(game)
    picture = Picture(
        gif, "replay.gif", f"A replay: {words}", "I need to attach files here to show it."
    )
    buttons = [
        table_button(game, "Review", Action.REVIEW),
        table_button(game, "Same deal again", Action.AGAIN),
    ]
    code = f"\n-# Deal code `{game.code}`" if game.code else ""
    heading = f"**Replay** · {mention(game.player_id)} · {words}{code}"
    await reply.send(Screen(heading, picture, list(rows(buttons))), private=game.private)


@on_table(Action.REVIEW, Needs.OWNERSHIP)
async def review(reply: Reply, game: Game, control: Control) -> None:
    if await is_repeat(reply, control):
        return
    await reply.defer(thinking=True)
    findings, frame = await reply.services.hindsight.review(game, reply.request)
    picture = await reply.services.studio.off_loop(partial(frame_picture, frame, game.settings))
    await reply.send(
        Screen(f"### Review · {game.rules.title}", picture, [text(findings)]), private=True
    )
