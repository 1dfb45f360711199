"""Lays out the weekly league's table, and its crowning."""

from collections.abc import Iterator

from bot.contests.daily.points import (
    AIDED_POINTS,
    POINTS,
    UNFINISHED_POINTS,
    LeagueRow,
    LeagueTable,
)
from bot.model.clock import WEEK_DAYS
from cogs.common.controls import Action
from cogs.common.markup import and_more, dotted, ends, lines, person, placed, small, title
from cogs.common.parts import button, row
from cogs.common.results import board_row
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
    listed = lines(_league_rows(table, asker_id), *map(small, _scoring(table)))
    return Screen(heading, [listed, row(play_daily_button(), other)])


def crowning_screen(table: LeagueTable, post_id: int) -> Screen:
    headline: str = _("Weekly league")
    if table.champion:
        winner = person(table.champion, table.names)
        headline = "👑 " + _("{name} wins the league", name=winner)
    listed = lines(_league_rows(table), small(_("A new week has begun.")))
    heading = lines(title(headline), _week(table))
    return Screen(heading, [listed, row(play_daily_button(post_id))], silent=True)


def _scoring(table: LeagueTable) -> Iterator[str]:
    points = {"points": ", ".join(map(str, POINTS)), "rest": UNFINISHED_POINTS}
    if table.by_points:
        yield _(
            "Unaided wins get {points} points by place, aided wins {aided}, "
            "and any other score {rest}.",
            aided=AIDED_POINTS,
            **points,
        )
    else:
        yield _(
            "A daily's winners get {points} points by place. Others who score a card get {rest}.",
            **points,
        )
        yield _("Members with an unaided win stand first.")


def _week(table: LeagueTable) -> str:
    return _("Week of {day}", day=dated(table.monday))


def _league_rows(table: LeagueTable, own_id: int | None = None) -> str:
    def line(place: int, each: LeagueRow) -> str:
        aided = each.wins - each.top_wins
        return board_row(
            placed(place, each.player_id, table.names, medal=each.wins > 0),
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
