"""A finished game can be reviewed and replayed."""

from discord import app_commands

from bot.model.game import Game, view_of
from bot.model.request import GameRef
from bot.model.scene import Panel
from bot.model.terms import Preference
from bot.text.wording import summary_of
from cogs.common.controls import Action, Control
from cogs.common.dispatch import answers, is_repeat
from cogs.common.draft import Upload
from cogs.common.feature import Feature, handles
from cogs.common.options import chosen_game, game_choices
from cogs.common.reply import Interaction, Reply
from cogs.review.screens import replay_screen, review_screen
from cogs.table.answers import answer_press
from engine.message import _


class ReviewCog(Feature):
    @app_commands.command(description=_("Replay one of your finished games as a GIF"))
    @app_commands.describe(game=_("Which one (default: the latest)"))
    @answers
    async def replay(self, reply: Reply, game: str | None = None) -> None:
        games = await reply.services.players.finished_games(reply.request.user_id)
        none = _("You have no finished game to replay yet.")
        await _send_replay(reply, chosen_game(reply, games, game, none))

    @replay.autocomplete("game")
    async def _finished_games(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        games = await interaction.client.services.players.finished_games(interaction.user.id)
        return game_choices(interaction, games, typed)

    @handles(Action.REPLAY)
    async def replay_button(self, reply: Reply, control: Control) -> None:
        game = await reply.services.spectators.watch(control.game, reply.request)
        if not await is_repeat(reply, control):
            await _send_replay(reply, game)

    @handles(Action.REVIEW)
    async def review(self, reply: Reply, control: Control) -> None:
        if not await is_repeat(reply, control):
            await reply.defer(thinking=True)
            await send_review(reply, control.game)

    @handles(Action.END_AND_REVIEW)
    async def end_and_review(self, reply: Reply, control: Control) -> None:
        if control.argument != "yes":
            await answer_press(reply, control, _ask_first)
            return
        await answer_press(reply, control, _give_up)
        if reply.has_saved:
            await send_review(reply, control.game)


async def _ask_first(reply: Reply, control: Control) -> Game:
    return await reply.services.play.open_panel(control.game, reply.request, Panel.CONFIRM_REVIEW)


async def _give_up(reply: Reply, control: Control) -> Game:
    return await reply.services.play.give_up(control.game, reply.request)


async def _send_replay(reply: Reply, game: Game) -> None:
    """Only the player's own replay goes to the channel, so that a crowd cannot fill it."""
    services, request = reply.services, reply.request
    shown = view_of(game, request.at)
    if Preference.TEXT_MODE in await services.players.preferences(request.user_id):
        moves = reply.say(await services.reviews.transcript(game, request))
        await reply.tell(summary_of(shown), Upload(moves.encode(), "replay.txt"))
        return
    may_post = (await services.servers.settings(request.guild_id)).allows_public(request)
    private = game.private or game.player_id != request.user_id or not may_post
    say = await reply.language(private=private)
    gif = await services.reviews.film(game, request, reply.upload_limit, say)
    await reply.send(replay_screen(shown, gif), private=private)


async def send_review(reply: Reply, game: GameRef) -> None:
    report = await reply.services.reviews.review(game, reply.request)
    preferences = await reply.services.players.preferences(reply.request.user_id)
    await reply.send(review_screen(game, *report, preferences), private=True)
