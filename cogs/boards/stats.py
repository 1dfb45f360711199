"""A player's stats."""

from calendar import monthrange

from bot.model.boards import Calendar, Figures, Profile
from cogs.common.markup import bold, dotted, lines, small, title
from cogs.common.parts import Text
from cogs.common.screen import Picture, Screen
from engine.message import Say, _, joined
from engine.words import counted, duration
from render.calendar import Month
from render.stats import Tally, stats_png

_WEEKDAYS = (_("Mon"), _("Tue"), _("Wed"), _("Thu"), _("Fri"), _("Sat"), _("Sun"))
_CALENDAR = _("Dailies this month")


def stats_screen(profile: Profile, name: str) -> Screen:
    heading = title(dotted(_("Solitaire stats"), name))
    if not profile.figures:
        none = _("{name} hasn't played yet. `/solitaire new` deals a game.", name=name)
        return Screen(lines(heading, none))
    listed = lines(*map(_figures, profile.figures), small(_("Bests come from ranked games only.")))
    return Screen(heading, _picture(profile), [Text(listed)])


def _picture(profile: Profile) -> Picture:
    streaks: dict[str, int] = {
        _("Wins in a row"): profile.win_streak.current,
        _("Best run"): profile.win_streak.best,
        _("Daily streak"): profile.daily_streak.current,
        _("Best daily"): profile.daily_streak.best,
    }
    rules, calendar = profile.recent_rules, profile.calendar

    def draw(say: Say) -> bytes:
        return stats_png(
            [Tally(say(each.rules.title), each.won, each.played) for each in profile.figures],
            {say(name): count for name, count in streaks.items()},
            say(_("Recent wins: {game}", game=rules.title)) if rules else "",
            profile.recent_times if len(profile.recent_times) > 1 else (),
            _month(calendar, say) if calendar else None,
        )

    words = lines(
        dotted(*(joined(": ", (name, str(count))) for name, count in streaks.items())),
        _days(calendar) if calendar else None,
    )
    alt = _("Results by game, and recent times.") + " " + words
    return Picture(draw, "stats.png", alt, lambda: words)


def _month(calendar: Calendar, say: Say) -> Month:
    today, won, tried = calendar
    first_weekday, length = monthrange(today.year, today.month)
    weekdays = list(map(say, _WEEKDAYS))
    key = say(_("won")), say(_("played"))
    return Month(say(_CALENDAR), weekdays, key, first_weekday, length, today.day, won, tried)


def _days(calendar: Calendar) -> str:
    won, tried = (", ".join(map(str, days)) or "–" for days in (calendar.won, calendar.tried))
    days = _("days won: {won}; other days played: {tried}", won=won, tried=tried)
    return dotted(_CALENDAR, days)


def _figures(figures: Figures) -> str:
    rules, played, won, time, moves, live_time = figures
    share = f"{won / played:.0%}"
    line = dotted(
        _("Played {played} · won {won} ({share})", played=played, won=won, share=share),
        None if time is None else _("best {time}", time=duration(time)),
        None if live_time is None else _("best {time} at the live table", time=duration(live_time)),
        None if moves is None else _("fewest {moves}", moves=counted(moves, "move")),
    )
    return lines(bold(rules.title), line)
