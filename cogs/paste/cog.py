"""`/solitaire paste` opens a form, and deals what is typed into it."""

from contextlib import suppress

import discord

from bot.errors import Refusal
from cogs.common.controls import Action, Control
from cogs.common.feature import Feature, command, handles
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.deal.threads import post_new_table
from cogs.deal.wishes import if_room, make_room
from cogs.paste.screens import FENCE, board_form, correction_screen, kept_text
from engine.boards import deal_of_board, parse_board
from engine.message import _, words_of


class PasteCog(Feature):
    @command(
        _("Paste a FreeCell, TriPeaks or Pyramid board, and play it with the coach"),
        private=_("Only you see the table"),
    )
    async def paste(self, reply: Reply, private: bool = False) -> None:
        control = Control(Action.BOARD_FORM, argument="private" if private else "")
        await reply.ask(board_form(reply.say, control))

    @handles(Action.BOARD_FORM)
    async def form_or_button(self, press: Press) -> None:
        if press.interaction.type is discord.InteractionType.modal_submit:
            await _play(press, "".join(press.values))
        elif await make_room(press):
            await _play(press, _kept(press.interaction.message))
        else:
            await press.ask(board_form(press.say, press.control, _kept(press.interaction.message)))


async def _play(press: Press, text: str) -> None:
    try:
        board = parse_board(text)
        deal = deal_of_board(board)
    except ValueError as error:
        await press.send(correction_screen(words_of(error), text, press.control), private=True)
        return
    private = bool(press.argument)
    dealing = press.services.dealer.pasted(press.request, board.rules, deal, private=private)
    if game := await if_room(press, dealing, press.control, kept_text(text)):
        with suppress(Refusal):  # The table is dealt, and the coach can be asked again from it.
            game = await press.services.coach.advise(game, press.request)
        await post_new_table(press, game)


def _kept(message: discord.Message | None) -> str:
    parts = discord.ui.LayoutView.from_message(message).walk_children() if message else ()
    texts = (part.content for part in parts if isinstance(part, discord.ui.TextDisplay))
    return next((text.strip("`\n") for text in texts if text.startswith(FENCE)), "")
