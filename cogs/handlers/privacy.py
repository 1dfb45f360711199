"""`/solitaire privacy`."""

import gzip
from functools import partial

from discord import ButtonStyle, app_commands

from bot.errors import Refusal
from bot.services.privacy import GRACE_DAYS
from bot.settings import Settings
from bot.wire import Upload
from cogs.kit.controls import Action, Control
from cogs.kit.dispatch import Commands, Controls, answers
from cogs.kit.markup import bullets, escaped, lines, small, title
from cogs.kit.parts import Button, Link, Part, Text, rows
from cogs.kit.reply import Reply, Undelivered
from cogs.kit.screen import Screen
from cogs.tasks.crown import take_back
from engine.message import _

_KEPT = (
    _("Your Discord id, your settings, and your display name in each server where you play."),
    _(
        "Your games: cards, moves, times, results, and the server, channel and message that each "
        "is in."
    ),
    _("Your votes, cheers and co-op moves at other tables, and the races that you join."),
    _("Whether you have a server's league role, or are banned from its boards."),
)
_WHO_SEES = _(
    "It reads no messages. Members see your public tables, stats and results; nothing is shared "
    "elsewhere. A server's data goes {days} days after the bot is removed from it.",
    days=GRACE_DAYS,
)
_WARNING = lines(
    title(_("Delete all your data?")),
    _(
        "Your games, open ones too, and your results, streaks and settings go from every server. "
        "**This can't be undone.**"
    ),
    bullets(
        (
            _(
                "I empty your public tables, take your name off other tables, races, puzzles, "
                "podiums and the league, and take back the league's role."
            ),
            _(
                "**I can't change** leaderboards, stats, replays and results that were posted on "
                "request, a season's winners, an admin's log, a thread's name, or anything in a "
                "channel that I can no longer edit."
            ),
        )
    ),
    small(_("If an admin has banned you from a server's boards, a scrambled mark of that stays.")),
    small(
        _(
            "If you began today's daily, a scrambled mark stays until midnight UTC, to keep it to "
            "one try."
        )
    ),
)
_ZIP_ABOVE = 4 * 2**20


@app_commands.command(description=_("What is kept about you: see it, download it or delete it"))
@answers
async def privacy(reply: Reply) -> None:
    await reply.send(_overview(reply.bot.settings), private=True)


def _overview(settings: Settings) -> Screen:
    buttons: list[Part] = [
        Button(_("Send my data"), Control(Action.EXPORT)),
        Button(_("Delete my data"), Control(Action.ERASE, argument="ask")),
    ]
    if settings.privacy_policy_url:
        buttons.append(Link(_("Privacy policy"), settings.privacy_policy_url))
    contact = settings.contact and _(
        "Questions and corrections: {contact}", contact=escaped(settings.contact)
    )
    heading = lines(title(_("What this bot keeps")), bullets(_KEPT))
    return Screen(heading, body=[Text(lines(_WHO_SEES, contact)), *rows(buttons)])


async def export(reply: Reply, control: Control) -> None:
    services = reply.services
    upload = Upload(await services.privacy.export(reply.request), "solitaire-data.jsonl")
    if len(upload.data) > _ZIP_ABOVE:
        zipped = await services.renderer.in_thread(partial(gzip.compress, upload.data))
        upload = Upload(zipped, f"{upload.filename}.gz")
    try:
        await reply.tell(
            _("Your data, without the deal of any game that is still being played."),
            upload,
        )
    except Undelivered:
        services.limits.exports.refund(reply.request.user_id)
        raise Refusal(
            _("Discord would not take the file. Try again, in a DM with me if it fails here.")
        ) from None


async def erase(reply: Reply, control: Control) -> None:
    if control.argument == "yes":
        await _erase(reply)
    elif control.argument == "ask":
        confirm = Button(
            _("Yes, delete it all"), control._replace(argument="yes"), ButtonStyle.danger
        )
        await reply.update(
            Screen(
                _WARNING, body=list(rows([confirm, Button(_("Keep it"), Control(Action.ERASE))]))
            )
        )
    else:
        await reply.update(_overview(reply.bot.settings))


async def _erase(reply: Reply) -> None:
    bot, user_id = reply.bot, reply.request.user_id
    crowns = await reply.services.league.crowns_of(user_id)
    await reply.services.privacy.erase(user_id)
    for crown in crowns:
        bot.outbox.submit(crown, partial(take_back, bot, crown))
    done = _("Your data is deleted. The messages that I can edit follow over the next minutes.")
    await reply.update(Screen(done))


COMMANDS: Commands = [privacy]
CONTROLS: Controls = {Action.EXPORT: export, Action.ERASE: erase}
