"""This opens home and the standings. Most buttons are answered by the features they lead to."""

from bot.model.game import view_of
from cogs.common.controls import Action
from cogs.common.feature import Feature, command, handles
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.home.screens import home_screen, standings_screen
from engine.message import _


class HomeCog(Feature):
    @command(_("Start here: play, today's deal, puzzles and standings"))
    async def home(self, reply: Reply) -> None:
        players, request = reply.services.players, reply.request
        open_games = await players.open_games(request.user_id)
        screen = home_screen(
            await players.last_variant(request.user_id),
            [view_of(game, request.at) for game in open_games],
            is_newcomer=await reply.services.lessons.is_newcomer(request.user_id),
            in_server=request.guild_id is not None,
            bot_is_member=reply.bot_is_member,
        )
        await reply.send(screen, private=True)

    @handles(Action.STANDINGS)
    async def standings(self, press: Press) -> None:
        await press.send(standings_screen(), private=True)
