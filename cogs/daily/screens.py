"""The daily deal and its league. Nothing here shows a card."""

from discord import ButtonStyle

from bot.model.clock import DAY, date_of
from bot.model.contests import DayView
from bot.model.counting import Streak
from bot.model.league import POINTS, UNFINISHED_POINTS, WEEK_DAYS, LeagueRow, LeagueTable
from bot.model.view import GameView, TableView
from bot.text.language import Day
from bot.text.wording import aids_of
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted, lines, moment, person, place_sign, small, title
from cogs.common.parts import Button, Text, rows, table_button
from cogs.common.results import result_rows, row
from cogs.common.screen import Screen
from cogs.table.screen import table_screen
from engine.message import _, plural
from engine.words import counted, duration

_ROWS = 15


def _day(day: int) -> Day:
    return Day.fromordinal(date_of(day).toordinal())


def _day_title(day: int) -> str:
    return _("Daily deal · {day}", day=_day(day))


def play_daily_button(post_id: int = 0) -> Button:
    """A podium or a crowning carries its own id, by which a retry can find it."""
    return Button(_("Play today's deal"), Control(Action.DAILY, post_id), ButtonStyle.primary)


def league_button(day: int) -> Button:
    return Button(_("League"), Control(Action.LEAGUE, day))


def attempt_screen(table: TableView, *, stale: bool) -> Screen:
    game = table.game
    board = Button(_("Day's board"), Control(Action.DAILY_BOARD, game.sealed_until // DAY - 1))
    share = table_button(game, _("Post my result"), Action.SHARE, ButtonStyle.success)
    buttons = [share, board] if game.result.is_placed else [board]
    return table_screen(table, stale=stale, contest_buttons=buttons)


def podium_screen(day: DayView) -> Screen:
    return _day_screen(day, day.id)


def day_screen(day: DayView, asker_id: int, asker: str, streak: Streak) -> Screen:
    days = counted(streak.current, "day")
    words = _("{name}'s streak: {days} (best {best})", name=asker, days=days, best=streak.best)
    return _day_screen(day, 0, asker_id, small(words))


def _day_screen(
    day: DayView, post_id: int, own_id: int | None = None, footer: str | None = None
) -> Screen:
    state = _("final results") if day.is_over else _("ends {when}", when=moment(day.ends_at))
    listed = lines(*result_rows(day.placings, _ROWS, own_id)) or _("Nobody has a card home.")
    buttons = rows([play_daily_button(post_id), league_button(day.day)])
    heading = lines(title(_day_title(day.day)), dotted(day.rules.title, state))
    return Screen(heading, body=[Text(lines(listed, footer)), *buttons])


def shared_result(game: GameView, name: str, streak: Streak) -> Screen:
    (cards, moves, time, _at), size = game.peak, game.rules.size
    day, filled = game.sealed_until // DAY - 1, cards * 10 // size
    outcome: str = _(
        "{name} got **{home} of {total}** cards home", name=name, home=cards, total=size
    )
    if game.result.is_clean_win:
        won = _(
            "{name} won in **{time}** and {moves}",
            name=name,
            time=duration(time),
            moves=counted(moves, "move"),
        )
        outcome = dotted(won, aids_of(game.aids) if game.aids else None)
    heading = lines(
        dotted(bold(_day_title(day)), game.rules.title),
        dotted(outcome, "🔥 " + counted(streak.current, "day") if streak.current else None),
        "🟩" * filled + "⬜" * (10 - filled),
    )
    board = Button(_("Day's board"), Control(Action.DAILY_BOARD, day))
    return Screen(heading, body=list(rows([play_daily_button(), board])))


def league_screen(table: LeagueTable, asker_id: int, now: int) -> Screen:
    is_over = now >= table.ends_at
    state = _("final results") if is_over else _("ends {when}", when=moment(table.ends_at))
    label, day = _("Last week"), table.monday - WEEK_DAYS
    if is_over:
        label, day = _("This week"), now // DAY
    other = Button(label, Control(Action.LEAGUE, day, argument="turn"))
    scoring = _(
        "A daily's winners get {points} points by place. Others with a card home get {rest}.",
        points=", ".join(map(str, POINTS)),
        rest=UNFINISHED_POINTS,
    )
    heading = lines(title(_("Weekly league")), dotted(_week(table), state))
    listed = Text(
        lines(
            _league_rows(table, asker_id),
            small(scoring),
            small(_("Members with an unaided win stand first.")),
        )
    )
    return Screen(heading, body=[listed, *rows([play_daily_button(), other])])


def crowning_screen(table: LeagueTable, post_id: int) -> Screen:
    headline: str = _("Weekly league")
    if table.champion:
        winner = person(table.champion, table.names)
        headline = "👑 " + _("{name} wins the league", name=winner)
    listed = Text(lines(_league_rows(table), small(_("A new week has begun."))))
    heading = lines(title(headline), _week(table))
    return Screen(heading, body=[listed, *rows([play_daily_button(post_id)])])


def _week(table: LeagueTable) -> str:
    return _("Week of {day}", day=_day(table.monday))


def _league_rows(table: LeagueTable, own_id: int | None = None) -> str:
    def line(place: int, each: LeagueRow) -> str:
        return row(
            place_sign(place) if each.wins else f"**{place}.**",
            person(each.player_id, table.names),
            plural("{n} point", "{n} points", each.points),
            counted(each.wins, "win"),
            _("{count} aided", count=each.wins - each.top_wins)
            if each.top_wins < each.wins
            else None,
            counted(each.days, "day"),
        )

    shown = [
        line(place, each)
        for place, each in enumerate(table.rows, 1)
        if place <= _ROWS or each.player_id == own_id
    ]
    more = len(table.rows) - len(shown)
    rest = small(_("…and {count} more", count=more)) if more else None
    return lines(*shown, rest) or _("Nobody has a point.")
