"""Lays out a player's stats."""

from calendar import monthrange
from collections.abc import Iterator
from operator import attrgetter

from bot.contests.daily.model import Calendar, Habit
from bot.model.career import Bests, Figures, Profile, Trend
from bot.model.counting import Streak
from cogs.common.markup import MEDAL_SIGNS, bold, dotted, lines, small, title
from cogs.common.screen import Picture, Screen
from cogs.daily.screens import days_won, past_days_menu
from engine.message import Say, _, joined, plural
from engine.words import counted, duration
from render.stats import Month, Tally, stats_png

_WEEKDAYS = (_("Mon"), _("Tue"), _("Wed"), _("Thu"), _("Fri"), _("Sat"), _("Sun"))
_TILES = 4
_CALENDAR = _("Dailies this month")


def stats_screen(profile: Profile, name: str, habit: Habit | None, crowns: int) -> Screen:
    heading = title(dotted(_("Solitaire stats"), name))
    as_guest = profile.guest_moves and "🤝 " + plural(
        "{n} move as a guest in co-op", "{n} moves as a guest in co-op", profile.guest_moves
    )
    if not profile.figures:
        none = _("{name} hasn't played yet. `/solitaire new` deals a game.", name=name)
        return Screen(lines(heading, as_guest or none))
    note = small(_("Bests come from ranked games only."))
    listed = lines(*map(_figures, profile.figures), as_guest or None, note)
    heading = lines(heading, *_honours(profile, habit, crowns))
    body = listed, habit and past_days_menu(habit)
    return Screen(heading, body, _picture(profile, habit, crowns))


def _daily_streak(habit: Habit | None) -> Streak:
    return habit.streak if habit else Streak(0, 0)


def _honours(profile: Profile, habit: Habit | None, crowns: int) -> Iterator[str]:
    """Say what the member has done. What they have not is left unsaid."""
    crowned = "👑 " + plural("{n} league crown", "{n} league crowns", crowns)
    medals = (f"{sign} {n}" for sign, n in zip(MEDAL_SIGNS, profile.medals, strict=False) if n)
    yield dotted(crowned if crowns else None, *medals)
    days, wins = _daily_streak(habit).current, profile.win_streak.current
    yield dotted(
        "🔥 " + plural("{n} daily in a row", "{n} dailies in a row", days) if days > 1 else None,
        days_won(habit) if habit and habit.won else None,
        "⚡ " + plural("{n} win in a row", "{n} wins in a row", wins) if wins > 1 else None,
    )
    if profile.trend:
        yield _trend(profile.trend)
    with_best = [each for each in profile.figures if each.bests.time is not None]
    if usual := max(with_best, key=attrgetter("won"), default=None):
        yield dotted("⭐ " + usual.rules.title, *_bests(usual.bests._replace(live_time=None)))


def _trend(trend: Trend) -> str:
    lately, before = trend.lately, trend.before
    sign = "📈 " if lately > before else "📉 " if lately < before else "🟰 "
    words = _(
        "Won {lately} of the last {games} games, and {before} of the {games} before",
        **trend._asdict(),
    )
    return sign + words


def _picture(profile: Profile, habit: Habit | None, crowns: int) -> Picture:
    streaks: dict[str, int] = {
        _("Crowns"): crowns,
        _("Medals"): sum(profile.medals),
        _("Wins in a row"): profile.win_streak.current,
        _("Best run"): profile.win_streak.best,
        _("Daily streak"): _daily_streak(habit).current,
        _("Best daily"): _daily_streak(habit).best,
    }
    played = {_("Games played"): sum(each.played for each in profile.figures)}
    tiles = [(name, count) for name, count in (streaks | played).items() if count][:_TILES]
    rules = profile.recent_rules
    calendar = habit.calendar if habit and habit.played else None

    def draw(say: Say) -> bytes:
        return stats_png(
            [Tally(say(each.rules.title), each.won, each.played) for each in profile.figures],
            {say(name): count for name, count in tiles},
            say(_("Recent wins: {game}", game=rules.title)) if rules else "",
            profile.recent_times if len(profile.recent_times) > 1 else (),
            _month(calendar, say) if calendar else None,
        )

    words = lines(
        dotted(*(joined(": ", (name, str(count))) for name, count in streaks.items())),
        _days(calendar) if calendar else None,
    )
    alt = _("Results by game, and recent times.") + " " + words
    return Picture(draw, "stats.png", alt, lambda say: say(words))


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
    rules, played, won, bests, aided_bests = figures
    share = f"{won / played:.0%}"
    totals = _("Played {played} · won {won} ({share})", played=played, won=won, share=share)
    aided = dotted(*_bests(aided_bests))
    return lines(
        bold(rules.title),
        dotted(totals, *_bests(bests)),
        small(_("Aided: {bests}", bests=aided)) if aided else None,
    )


def _bests(bests: Bests) -> Iterator[str]:
    if bests.time is not None:
        yield _("best {time}", time=duration(bests.time))
    if bests.live_time is not None:
        yield _("best {time} at the live table", time=duration(bests.live_time))
    if bests.moves is not None:
        yield _("fewest {moves}", moves=counted(bests.moves, "move"))
