"""`/solitaire paste` opens a form, and deals what is typed into it."""

from contextlib import suppress

import discord
from discord import TextStyle, ui

from bot.errors import Refusal
from cogs.common.controls import Action, Control
from cogs.common.feature import Feature, command, handles
from cogs.common.markup import escaped
from cogs.common.parts import Button, row
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.deal.threads import post_new_table
from cogs.deal.wishes import if_room, make_room
from engine.boards import deal_of_board, parse_board
from engine.message import Message, Say, _, words_of

_FENCE = "```"
_LONGEST = 1000
"""A board needs a third of this at most."""
_EXAMPLE = "7D TD TH KD 4C 4S JD\nAD 7S QC 5H QS TS KS\n…"


class PasteCog(Feature):
    @command(
        _("Paste a FreeCell, TriPeaks or Pyramid board, and play it with the coach"),
        private=_("Only you see the table"),
    )
    async def paste(self, reply: Reply, private: bool = False) -> None:
        control = Control(Action.BOARD_FORM, argument="private" if private else "")
        await reply.ask(_board_form(reply.say, control))

    @handles(Action.BOARD_FORM)
    async def form_or_button(self, press: Press) -> None:
        if press.interaction.type is discord.InteractionType.modal_submit:
            await _play(press, "".join(press.values))
        elif await make_room(press):
            await _play(press, _kept(press.interaction.message))
        else:
            await press.ask(_board_form(press.say, press.control, _kept(press.interaction.message)))


async def _play(press: Press, text: str) -> None:
    try:
        board = parse_board(text)
        deal = deal_of_board(board)
    except ValueError as error:
        await press.send(_correction_screen(words_of(error), text, press.control), private=True)
        return
    private = bool(press.argument)
    dealing = press.services.dealer.pasted(press.request, board.rules, deal, private=private)
    if game := await if_room(press, dealing, press.control, _kept_text(text)):
        with suppress(Refusal):  # The table is dealt, and the coach can be asked again from it.
            game = await press.services.coach.advise(game, press.request)
        await post_new_table(press, game)


def _kept(message: discord.Message | None) -> str:
    parts = discord.ui.LayoutView.from_message(message).walk_children() if message else ()
    texts = (part.content for part in parts if isinstance(part, discord.ui.TextDisplay))
    return next((text.strip("`\n") for text in texts if text.startswith(_FENCE)), "")


def _board_form(say: Say, control: Control, text: str = "") -> ui.Modal:
    form = ui.Modal(title=say(_("Paste a board")), custom_id=str(control))
    field: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="board",
        style=TextStyle.paragraph,
        placeholder=_EXAMPLE,
        default=text,
        max_length=_LONGEST,
    )
    how = _(
        "FreeCell in columns or rows. TriPeaks or Pyramid in rows from the top, then the stock."
    )
    form.add_item(ui.Label(text=say(_("The cards")), description=say(how), component=field))
    form.stop()  # The router takes its answer, so discord.py need not keep it.
    return form


def _kept_text(text: str) -> str:
    """A message keeps what was pasted, so that nobody has to paste it twice."""
    return _FENCE + "\n" + text.replace("`", "") + "\n" + _FENCE


def _correction_screen(reason: str, text: str, control: Control) -> Screen:
    """A reason may quote the member's own words."""
    if isinstance(reason, Message):
        facts = {name: escaped(str(fact)) for name, fact in reason.facts.items()}
        reason = Message(reason.template, facts)
    else:
        reason = escaped(reason)
    return Screen(reason, [_kept_text(text), row(Button(_("Correct it"), control))])
