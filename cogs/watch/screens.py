"""Lays out the list of live games."""

from collections.abc import Sequence

from bot.contests.race.model import RaceView
from bot.model.view import GameView
from cogs.common.markup import (
    and_more,
    bold,
    dotted,
    ends,
    lines,
    link,
    moment,
    player_of,
    small,
    title,
)
from cogs.common.screen import Screen
from engine.message import _, plural
from engine.words import counted

_GAMES_LISTED = 12


def watch_screen(
    races: Sequence[RaceView], games: Sequence[GameView], unsure: Sequence[int]
) -> Screen:
    """`unsure` channels are only mentioned. Discord names them to those who can see them."""
    every = [*map(_race_listing, races), *map(_listing, games)]
    listed = [*every[:_GAMES_LISTED], and_more(len(every) - _GAMES_LISTED)]
    if unsure:
        channels = " ".join(f"<#{channel_id}>" for channel_id in unsure[:_GAMES_LISTED])
        listed.append(small(_("There is play where I can't look: {channels}", channels=channels)))
    nobody = _(
        "Nobody is playing where you can see. `/solitaire new` gives them something to watch."
    )
    return Screen(title(_("Live games")), [lines(*listed) or nobody])


def _race_listing(view: RaceView) -> str:
    race = view.race
    watch = link(_("Watch"), race.guild_id, race.channel_id, race.message_id)
    racers = plural("{n} racer", "{n} racers", len(view.racers))
    return lines(
        dotted("🏁 " + _("Race"), bold(race.rules.title), watch),
        small(dotted(racers, ends(race.deadline))),
    )


def _listing(game: GameView) -> str:
    watch = link(_("Watch"), game.shown_in, game.channel_id, game.message_id)
    home = game.rules.goal.fraction(game.seen.cards_home)
    return lines(
        dotted(player_of(game), bold(game.rules.title), watch),
        small(dotted(home, counted(game.moves, "move"), moment(game.updated_at))),
    )
