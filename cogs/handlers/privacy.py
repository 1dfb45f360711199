"""`/solitaire privacy`."""

import gzip
from io import BytesIO

import discord
from discord import ButtonStyle, app_commands

from bot.services.privacy import GRACE_DAYS
from cogs.kit.answer import answers, on
from cogs.kit.controls import Action, Control, button, rows
from cogs.kit.reply import Reply
from cogs.kit.screen import Screen

_WHAT_IS_KEPT = f"""### What this bot keeps
- Your Discord id, and your settings.
- Your games: cards, moves, times, results, and the server, channel and message that each is in.
- Your votes, cheers and co-op moves at other tables, and the races that you join.

It keeps no names and reads no messages. Members see your public tables, stats and results; \
nothing is shared elsewhere. A server's data goes {GRACE_DAYS} days \
after the bot is removed from it."""
_WARNING = """### Delete all your data?
Your games, open ones too, and your results, streaks and settings go from every server. \
**This can't be undone.**
-# If you began today's daily, a scrambled mark stays until midnight UTC, to keep it to one try."""
_ZIP_ABOVE = 4 * 2**20


@app_commands.command(description="What is kept about you: see it, download it or delete it")
@answers
async def privacy(reply: Reply) -> None:
    await reply.send(_overview(), private=True)


def _overview() -> Screen:
    buttons = [
        button("Send my data", Control(Action.EXPORT)),
        button("Delete my data", Control(Action.ERASE, argument="ask")),
    ]
    return Screen(_WHAT_IS_KEPT, body=list(rows(buttons)))


@on(Action.EXPORT)
async def export(reply: Reply, _: Control) -> None:
    data, name = await reply.services.privacy.export(reply.request), "solitaire-data.jsonl"
    if len(data) > _ZIP_ABOVE:
        data, name = await reply.services.studio.off_loop(lambda: gzip.compress(data)), f"{name}.gz"
    words = "Your data. The cards of games that are still being played are left out."
    await reply.send_file(words, lambda: discord.File(BytesIO(data), name))


@on(Action.ERASE)
async def erase(reply: Reply, control: Control) -> None:
    if control.argument == "yes":
        await reply.services.privacy.erase(reply.request.user_id)
        await reply.update(
            Screen("Your data is deleted. Messages already posted stay in their channels.")
        )
    elif control.argument == "ask":
        confirm = button("Yes, delete it all", control._replace(argument="yes"), ButtonStyle.danger)
        await reply.update(
            Screen(_WARNING, body=list(rows([confirm, button("Keep it", Control(Action.ERASE))])))
        )
    else:
        await reply.update(_overview())
