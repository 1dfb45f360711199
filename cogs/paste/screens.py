"""Lays out the form for a board, and the answer to one that cannot be read."""

from discord import TextStyle, ui

from cogs.common.controls import Control
from cogs.common.markup import escaped
from cogs.common.parts import Button, row
from cogs.common.screen import Screen
from engine.message import Message, Say, _

FIELD = "board"
FENCE = "```"
_LONGEST = 1000
"""A board needs a third of this at most."""
_EXAMPLE = "7D TD TH KD 4C 4S JD\nAD 7S QC 5H QS TS KS\n…"


def board_form(say: Say, control: Control, text: str = "") -> ui.Modal:
    form = ui.Modal(title=say(_("Paste a board")), custom_id=str(control))
    field: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=FIELD,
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


def kept_text(text: str) -> str:
    """A message keeps what was pasted, so that nobody has to paste it twice."""
    return FENCE + "\n" + text.replace("`", "") + "\n" + FENCE


def correction_screen(reason: str, text: str, control: Control) -> Screen:
    """A reason may quote the member's own words."""
    if isinstance(reason, Message):
        facts = {name: escaped(str(fact)) for name, fact in reason.facts.items()}
        reason = Message(reason.template, facts)
    else:
        reason = escaped(reason)
    return Screen(reason, [kept_text(text), row(Button(_("Correct it"), control))])
