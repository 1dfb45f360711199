"""Lays out an attempt at the daily, a day's board, and a member's replay or posted result."""

from collections.abc import Iterator, Sequence

from bot.contests.daily.model import DayView, Habit, has_second_wind
from bot.contests.daily.story import Beat
from bot.model.clock import date_of
from bot.model.counting import Streak
from bot.model.terms import Status
from bot.model.view import GameView, TableView
from bot.text.language import Day
from bot.text.wording import aids_of, summary_of
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted, ends, lines, player_of, small, title
from cogs.common.parts import (
    BLUE,
    GREEN,
    MAX_OPTIONS,
    Button,
    Menu,
    Option,
    Part,
    button,
    row,
    table_button,
)
from cogs.common.results import NOBODY_SCORED, measures_of, ranking_rule, result_rows
from cogs.common.screen import Screen, replay_picture
from cogs.table.screen import table_screen
from engine.message import _, joined, plural
from engine.words import counted

BY_DEAL = "deal"
"""A board's control has this argument if its subject is a daily's id, and not a day."""
WEEKDAYS = (
    *(_("Monday"), _("Tuesday"), _("Wednesday"), _("Thursday")),
    *(_("Friday"), _("Saturday"), _("Sunday")),
)
_ROWS = 15
_SIGNS = {
    Beat.STALL: ("🐌", _("stall")),
    Beat.BUILD: ("🧱", _("building")),
    Beat.HOME: ("🟩", _("progress")),
    Beat.RUN_HOME: ("🚀", _("a run")),
}


def dated(day: int) -> Day:
    return Day.fromordinal(date_of(day).toordinal())


def day_title(day: int) -> str:
    return _("Daily deal · {day}", day=dated(day))


def play_daily_button(post_id: int = 0) -> Button:
    """A day's post or a crowning carries its own id, by which a retry can find it."""
    return button(_("Play today's deal"), Action.DAILY, post_id, BLUE)


def review_button(day: int) -> Button:
    return button(_("My review"), Action.DAILY_REVIEW, day)


def game_of(day: DayView) -> str:
    return dotted(day.rules.title, day.grade and day.grade.label)


def rule_of(day: DayView) -> str | None:
    return small(ranking_rule(day.rules)) if day.by_plays else None


def past_days_menu(habit: Habit) -> Menu:
    def option(day: int) -> Option:
        note = _("won") if day in habit.won else _("played") if day in habit.played else None
        return Option(day_title(day), str(day), note)

    days = range(habit.today - 1, habit.today - 1 - MAX_OPTIONS, -1)
    return Menu(_("Play a past daily…"), Control(Action.PAST_DAILY), list(map(option, days)))


def attempt_screen(table: TableView) -> Screen:
    game = table.game
    board = button(_("Day's board"), Action.DAILY_BOARD, game.contest_id or 0, argument=BY_DEAL)
    share = table_button(game, _("Post my result"), Action.SHARE, GREEN)
    buttons = [share, board] if game.is_placed else [board]
    wind = table_button(game, _("Second wind"), Action.SECOND_WIND, BLUE)
    return table_screen(table, buttons, ways_out=[wind] if has_second_wind(table) else [])


def podium_screen(day: DayView, post_id: int) -> Screen:
    return Screen(_heading(day), [_results(day), _buttons(day, post_id)])


def day_screen(day: DayView, asker_id: int, asker: str, habit: Habit) -> Screen:
    streak = habit.streak
    words = _(
        "{name}'s streak: {days} (best {best})",
        name=asker,
        days=counted(streak.current, "day"),
        best=streak.best,
    )
    footer = small(dotted(words, days_won(habit)))
    body: list[Part] = [
        lines(_results(day, asker_id), rule_of(day), footer),
        _buttons(day, 0),
        *_rescue(habit),
        _replays(day),
        past_days_menu(habit),
    ]
    return Screen(_heading(day), body)


def days_won(habit: Habit) -> str:
    return plural("{n} day won", "{n} days won", len(habit.won))


def replay_screen(game: GameView, gif: bytes) -> Screen:
    heading = dotted(bold(_("Replay")), player_of(game), *measures_of(game))
    return Screen(heading, picture=replay_picture(gif, summary_of(game)))


def _heading(day: DayView) -> str:
    state = _("final results") if day.is_over else ends(day.ends_at)
    return lines(title(day_title(day.day)), small(dotted(game_of(day), state)))


def _results(day: DayView, own_id: int | None = None) -> str:
    return result_rows(day.placings, _ROWS, own_id) or NOBODY_SCORED


def _buttons(day: DayView, post_id: int) -> Part:
    league = button(_("League"), Action.LEAGUE, day.day)
    review = review_button(day.day) if day.is_over and day.placings.results else None
    return row(play_daily_button(post_id), league, review)


def streak_rescue(days: int) -> str:
    return "🔥 " + plural(
        "Yesterday's deal would still save a streak of {n} day.",
        "Yesterday's deal would still save a streak of {n} days.",
        days,
    )


def _rescue(habit: Habit) -> Iterator[Part]:
    if days := habit.streak_to_save:
        yield streak_rescue(days)
        yield row(button(_("Play yesterday's"), Action.PAST_DAILY, habit.today - 1))


def _replays(day: DayView) -> Menu | None:
    options = [
        Option(
            joined(" ", (f"{place}.", day.placings.names.get(result.player_id))),
            str(result.player_id),
            dotted(*measures_of(result)),
        )
        for place, result in enumerate(day.placings.results, 1)
        if result.status is not Status.OPEN
    ]
    control = Control(Action.DAILY_REPLAY, day.day)
    return Menu(_("Finished? Watch a replay…"), control, options) if options else None


def shared_result(
    game: GameView, day: int, name: str, streak: Streak, story: Sequence[Beat]
) -> Screen:
    """This tells how a daily went, and names no card."""
    outcome = dotted(name, bold(game.rules.goal.out_of(game.peak.cards)))
    if game.is_clean_win:
        score, tiebreak = measures_of(game)
        won = _("{name} won in {score}", name=name, score=bold(score))
        outcome = dotted(won, tiebreak, aids_of(game.aids) if game.aids else None)
    heading = lines(
        bold(day_title(day)),
        small(game.rules.title),
        dotted(outcome, "🔥 " + counted(streak.current, "day") if streak.current else None),
        "".join(_SIGNS[beat][0] for beat in story) + ("🏆" if game.is_clean_win else "🏳️"),
        small(dotted(*(joined(" ", sign) for beat, sign in _SIGNS.items() if beat in story))),
    )
    board = button(_("Day's board"), Action.DAILY_BOARD, day)
    return Screen(heading, [row(play_daily_button(), board)])
