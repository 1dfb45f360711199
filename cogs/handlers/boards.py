"""`/solitaire leaderboard` and `/solitaire stats`."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.model.boards import Measure, Period
from cogs.kit.controls import Action, Control
from cogs.kit.dispatch import Commands, Controls, answers, parsed
from cogs.kit.options import variant_options
from cogs.kit.reply import Reply
from cogs.screens.boards import MEASURE_NAMES, PERIOD_NAMES, leaderboard_screen, stats_screen
from engine.games import VARIANTS, find_rules
from engine.message import _
from engine.rules import Rules


@app_commands.command(description=_("This server's best players"))
@variant_options
@app_commands.choices(
    by=[Choice(name=name, value=str(measure)) for measure, name in MEASURE_NAMES.items()],
    period=[Choice(name=name, value=str(period)) for period, name in PERIOD_NAMES.items()],
)
@app_commands.describe(
    by=_("What to rank by (default: time, or cards home until somebody wins)"),
    period=_("Weeks and months go by UTC (default: all time)"),
    season=_("An earlier season's number"),
)
@answers
async def leaderboard(
    reply: Reply,
    game: str | None = None,
    draw: int | None = None,
    suits: int | None = None,
    by: str | None = None,
    period: str = Period.ALL.value,
    season: app_commands.Range[int, 1, 1_000_000] | None = None,
) -> None:
    rules, measure = find_rules(game, draw=draw, suits=suits), Measure(by) if by else None
    page = await reply.services.leaderboards.leaderboard(
        reply.request, rules, measure, Period(period), season
    )
    await reply.send(leaderboard_screen(page, reply.request.user_id), private=False)


async def turn_page(reply: Reply, control: Control) -> None:
    rules, measure, period = parsed(_parse_view, control.argument + "".join(reply.values))
    season, number = control.subject, control.revision - 1
    page = await reply.services.leaderboards.leaderboard(
        reply.request, rules, measure, period, season, number
    )
    await reply.update(leaderboard_screen(page, reply.request.user_id))


def _parse_view(text: str) -> tuple[Rules, Measure, Period]:
    variant, measure, period = text.split("/")
    return VARIANTS[variant], Measure(measure), Period(period)


@app_commands.command(description=_("Games played and won, bests and streaks"))
@app_commands.describe(player=_("Whose (default: yours)"))
@answers
async def stats(reply: Reply, player: discord.User | None = None) -> None:
    player_id = player.id if player else reply.request.user_id
    profile = await reply.services.stats.profile(reply.request, player_id)
    await reply.send(stats_screen(profile, player_id), private=False)


COMMANDS: Commands = [leaderboard, stats]
CONTROLS: Controls = {Action.BOARD: turn_page}
