"""Lays out the weekly league's table, and its crowning."""

from bot.contests.daily.league.model import (
    AIDED_POINTS,
    POINTS,
    UNFINISHED_POINTS,
    LeagueRow,
    LeagueTable,
)
from bot.model.clock import WEEK_DAYS
from cogs.common.controls import Action
from cogs.common.markup import (
    and_more,
    dotted,
    ends,
    lines,
    person,
    place_sign,
    small,
    title,
)
from cogs.common.parts import Text, button, rows
from cogs.common.results import row
from cogs.common.screen import Screen
from cogs.daily.screens import dated, play_daily_button
from engine.message import _, plural
from engine.words import counted

_ROWS = 15


def league_screen(table: LeagueTable, asker_id: int, now: int) -> Screen:
    is_over = now >= table.ends_at
    state = _("final results") if is_over else ends(table.ends_at)
    label, day = _("Last week"), table.monday - WEEK_DAYS
    if is_over:
        label, day = _("This week"), 0
    other = button(label, Action.LEAGUE, day, argument="turn")
    heading = lines(title(_("Weekly league")), dotted(_week(table), state))
    listed = Text(lines(_league_rows(table, asker_id), _scoring(table)))
    return Screen(heading, body=[listed, *rows([play_daily_button(), other])])


def crowning_screen(table: LeagueTable, post_id: int) -> Screen:
    headline: str = _("Weekly league")
    if table.champion:
        winner = person(table.champion, table.names)
        headline = "👑 " + _("{name} wins the league", name=winner)
    listed = Text(lines(_league_rows(table), small(_("A new week has begun."))))
    heading = lines(title(headline), _week(table))
    return Screen(heading, body=[listed, *rows([play_daily_button(post_id)])], silent=True)


def _scoring(table: LeagueTable) -> str:
    points, rest = ", ".join(map(str, POINTS)), UNFINISHED_POINTS
    if table.by_points:
        return small(
            _(
                "Unaided wins get {points} points by place, aided wins {aided}, "
                "and any other score {rest}.",
                points=points,
                aided=AIDED_POINTS,
                rest=rest,
            )
        )
    scoring = _(
        "A daily's winners get {points} points by place. Others who score a card get {rest}.",
        points=points,
        rest=rest,
    )
    return lines(small(scoring), small(_("Members with an unaided win stand first.")))


def _week(table: LeagueTable) -> str:
    return _("Week of {day}", day=dated(table.monday))


def _league_rows(table: LeagueTable, own_id: int | None = None) -> str:
    def line(place: int, each: LeagueRow) -> str:
        aided = each.wins - each.top_wins
        return row(
            place_sign(place) if each.wins else f"**{place}.**",
            person(each.player_id, table.names),
            plural("{n} point", "{n} points", each.points),
            counted(each.wins, "win"),
            _("{count} aided", count=aided) if aided else None,
            counted(each.days, "day"),
        )

    shown = [
        line(place, each)
        for place, each in enumerate(table.rows, 1)
        if place <= _ROWS or each.player_id == own_id
    ]
    return lines(*shown, and_more(len(table.rows) - len(shown))) or _("Nobody has a point.")
