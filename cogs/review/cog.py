"""A finished game can be reviewed and replayed."""

from collections.abc import Callable

from discord.app_commands import Choice

from bot.model.game import Game, view_of
from bot.model.request import GameRef
from bot.model.scene import Panel
from bot.model.terms import Preference
from bot.model.view import GameView
from bot.text.wording import summary_of
from cogs.common.controls import Action
from cogs.common.draft import Upload
from cogs.common.feature import Feature, command, handles
from cogs.common.options import chosen_game, game_choices
from cogs.common.press import Press
from cogs.common.reply import Interaction, Reply
from cogs.common.screen import Screen
from cogs.review.screens import replay_screen, review_screen
from cogs.table.answers import answer_press
from engine.message import _


class ReviewCog(Feature):
    @command(
        _("Replay one of your finished games as a GIF"), game=_("Which one (default: the latest)")
    )
    async def replay(self, reply: Reply, game: str = "") -> None:
        games = await reply.services.players.finished_games(reply.request.user_id)
        none = _("You have no finished game to replay yet.")
        await _send_replay(reply, chosen_game(reply, games, game, none))

    @replay.autocomplete("game")
    async def _finished_games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        games = await self.services.players.finished_games(interaction.user.id)
        return game_choices(interaction, games, typed)

    @handles(Action.REPLAY, once=True)
    async def replay_button(self, press: Press) -> None:
        await _send_replay(press, await press.watch())

    @handles(Action.REVIEW, once=True)
    async def review(self, press: Press) -> None:
        await press.defer(thinking=True)
        await send_review(press, press.game)

    @handles(Action.END_AND_REVIEW)
    async def end_and_review(self, press: Press) -> None:
        play, game, request = press.services.play, press.game, press.request
        if press.argument != "yes":
            await answer_press(
                press, lambda _: play.open_panel(game, request, Panel.CONFIRM_REVIEW)
            )
            return
        await answer_press(press, lambda _: play.give_up(game, request))
        if press.has_saved:
            await send_review(press, game)


async def send_review(reply: Reply, game: GameRef) -> None:
    report = await reply.services.reviews.review(game, reply.request)
    preferences = await reply.services.players.preferences(reply.request.user_id)
    await reply.send(review_screen(game, *report, preferences), private=True)


async def _send_replay(reply: Reply, game: Game) -> None:
    """Only the player's own replay goes to the channel, so that a crowd cannot fill it."""
    may_post = (await reply.server()).allows_public(reply.request)
    private = game.private or game.player_id != reply.request.user_id or not may_post
    await send_replay(reply, game, replay_screen, private=private)


async def send_replay(
    reply: Reply, game: Game, lay_out: Callable[[GameView, bytes], Screen], *, private: bool
) -> None:
    services, request, shown = reply.services, reply.request, view_of(game, reply.request.at)
    if Preference.TEXT_MODE in await services.players.preferences(request.user_id):
        moves = reply.say(await services.reviews.transcript(game, request))
        await reply.tell(summary_of(shown), Upload(moves.encode(), "replay.txt"))
    else:
        say = await reply.language(private=private)
        gif = await services.reviews.film(game, request, reply.upload_limit, say)
        await reply.send(lay_out(shown, gif), private=private)
