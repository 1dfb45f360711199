"""Says what the bot keeps about a member, and what deleting it does."""

from bot.model.server import GRACE_DAYS
from bot.settings import Settings
from cogs.common.controls import Action
from cogs.common.markup import bullets, escaped, lines, small, title
from cogs.common.parts import RED, Link, button, row
from cogs.common.screen import Screen
from engine.message import _

_KEPT = (
    _("Your Discord id, your settings, and your display name in each server where you play."),
    _(
        "Your games: cards, moves, times, results, and the server, channel and message that each "
        "is in."
    ),
    _("Your votes, cheers and co-op moves at other tables, and the races and duels that you join."),
    _("The hour and language of any reminder that you ask for."),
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
            "If you began today's daily, a scrambled mark stays until the day ends, to keep it to "
            "one try."
        )
    ),
)


def overview(settings: Settings) -> Screen:
    policy = settings.privacy_policy_url
    buttons = row(
        button(_("Send my data"), Action.EXPORT),
        button(_("Delete my data"), Action.ERASE, argument="ask"),
        Link(_("Privacy policy"), policy) if policy else None,
    )
    contact = settings.contact and _(
        "Questions and corrections: {contact}", contact=escaped(settings.contact)
    )
    heading = lines(title(_("What this bot keeps")), bullets(_KEPT))
    return Screen(heading, [lines(_WHO_SEES, contact), buttons])


def erasure_warning() -> Screen:
    confirm = button(_("Yes, delete it all"), Action.ERASE, style=RED, argument="yes")
    return Screen(_WARNING, [row(confirm, button(_("Keep it"), Action.ERASE))])
