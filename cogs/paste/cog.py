"""`/solitaire paste` opens a form, and deals what is typed into it."""

from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.errors import Refusal
from cogs.common.controls import Action, Control
from cogs.common.dispatch import answers
from cogs.common.feature import Feature, handles
from cogs.common.markup import escaped
from cogs.common.reply import Reply
from cogs.deal.orders import if_room, make_room
from cogs.deal.threads import post_new_table
from cogs.paste.screens import (
    FENCE,
    PRIVATE,
    board_form,
    form_control,
    kept_text,
    unreadable_screen,
)
from engine.boards import deal_of_board, parse_board
from engine.message import Message, _, words_of


class PasteCog(Feature):
    @app_commands.command(
        description=_("Paste a FreeCell, TriPeaks or Pyramid board, and play it with the coach")
    )
    @app_commands.describe(private=_("Only you see the table"))
    @answers
    async def paste(self, reply: Reply, private: bool = False) -> None:
        await reply.ask(board_form(reply.say, form_control(private=private)))

    @handles(Action.BOARD_FORM)
    async def form_or_button(self, reply: Reply, control: Control) -> None:
        if reply.interaction.type is discord.InteractionType.modal_submit:
            await _play(reply, _pasted(reply.interaction.data), control)
        elif await make_room(reply):
            await _play(reply, _kept(reply.interaction.message), control)
        else:
            await reply.ask(board_form(reply.say, control, _kept(reply.interaction.message)))


async def _play(reply: Reply, text: str, control: Control) -> None:
    try:
        board = parse_board(text)
        deal = deal_of_board(board)
    except ValueError as error:
        await reply.send(unreadable_screen(_quoted(words_of(error)), text, control), private=True)
        return
    private = control.argument == PRIVATE
    dealing = reply.services.dealer.pasted(reply.request, board.rules, deal, private=private)
    if game := await if_room(reply, dealing, control, [kept_text(text)]):
        with suppress(Refusal):  # The table is dealt, and the coach can be asked again from it.
            game = await reply.services.coach.advise(game, reply.request)
        await post_new_table(reply, game)


def _pasted(data: Any) -> str:
    return "".join(label["component"]["value"] for label in data["components"])


def _kept(message: discord.Message | None) -> str:
    parts = discord.ui.LayoutView.from_message(message).walk_children() if message else ()
    texts = (part.content for part in parts if isinstance(part, discord.ui.TextDisplay))
    return next((text.strip("`\n") for text in texts if text.startswith(FENCE)), "")


def _quoted(reason: str) -> str:
    """A reason may quote the member's own words."""
    if not isinstance(reason, Message):
        return escaped(reason)
    facts = {name: escaped(str(fact)) for name, fact in reason.facts.items()}
    return Message(reason.template, facts)
