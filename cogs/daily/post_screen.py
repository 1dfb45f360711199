"""Lays out a server's one post of the day, which shows no card."""

from collections.abc import Iterator, Sequence

from bot.contests.daily.model import DayView, Today
from bot.contests.daily.points import LeagueTable
from bot.model.clock import weekday_of
from bot.model.counting import MEDALS
from cogs.common.controls import Action
from cogs.common.markup import bold, dotted, ends, lines, people, person, small, title
from cogs.common.parts import Divider, Part, Section, button, row
from cogs.common.results import result_row, result_rows
from cogs.common.screen import Picture, Screen
from cogs.daily.screens import WEEKDAYS, dated, game_of, play_daily_button, review_button, rule_of
from engine.message import _, joined, plural
from render.day_banner import day_banner

_FINISHERS, _SOLVERS, _LEADERS = 8, 6, 3


def today_screen(today: Today, post_id: int, extra_lines: Sequence[str | None]) -> Screen:
    board = today.board
    heading = lines(
        title(_("Today's deal · {day}", day=dated(board.day))),
        small(dotted(game_of(board), ends(board.ends_at))),
    )
    body: list[Part] = [lines(_streak(today), *_finishers(today), rule_of(board))]
    if podium := today.podium:
        body += Divider(), Section(lines(*_podium(podium, board.day)), review_button(podium.day))
    tomorrow = small(_("Tomorrow: {game}", game=today.tomorrow.title))
    body += Divider(), lines(*_league(today.league, today.last_week), *extra_lines, tomorrow)
    remind = button(_("Remind me"), Action.REMINDER)
    puzzle = button(_("Today's puzzle"), Action.DAILY_PUZZLE)
    standings = button(_("Standings"), Action.STANDINGS)
    body += row(play_daily_button(post_id), remind), row(puzzle, standings)
    return Screen(heading, body, _banner(board), silent=True)


def _banner(board: DayView) -> Picture:
    words = WEEKDAYS[weekday_of(board.day)], board.rules.title, board.grade and board.grade.label
    return Picture(
        lambda say: day_banner(*(say(each) for each in words if each)), "today.png", dotted(*words)
    )


def _streak(today: Today) -> str:
    if not today.streak:
        return small(_("One win today starts the server's streak."))
    streak = plural("Server streak: {n} day", "Server streak: {n} days", today.streak)
    is_safe = any(result.is_clean_win for result in today.board.placings.results)
    return lines("🔥 " + bold(streak), None if is_safe else small(_("One win today keeps it.")))


def _finishers(today: Today) -> Iterator[str]:
    yield bold(_("Today"))
    nobody = _("Nobody has finished yet. Be the first.")
    yield result_rows(today.board.placings, _FINISHERS) or nobody
    if named := people(today.solvers, today.names, _SOLVERS):
        yield "🧩 " + _("Solved the puzzle: {names}", names=named)


def _podium(podium: DayView, today: int) -> Iterator[str]:
    is_yesterday = podium.day == today - 1
    yield bold(_("Yesterday") if is_yesterday else _("Podium of {day}", day=dated(podium.day)))
    for place, result in enumerate(podium.placings.results[:MEDALS], 1):
        yield result_row(place, result, podium.placings.names)


def _league(table: LeagueTable, last_week: LeagueTable | None) -> Iterator[str]:
    if last_week and last_week.champion:
        winner = person(last_week.champion, last_week.names)
        yield "👑 " + _("{name} won last week's league.", name=bold(winner))
    if leaders := table.rows[:_LEADERS]:
        yield bold(_("League points"))
        yield dotted(
            *(joined(" ", (person(r.player_id, table.names), f"**{r.points}**")) for r in leaders)
        )
