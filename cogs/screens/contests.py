"""The daily deal and races. Nothing here shows a card."""

from collections.abc import Sequence
from datetime import date

from discord import ButtonStyle

from bot.language import Day
from bot.model.clock import DAY, MINUTE
from bot.model.contests import MAX_RACERS, DayView, RaceView, Stage
from bot.model.counting import Streak
from bot.model.terms import Status
from bot.model.view import GameView
from cogs.kit.controls import Action, Control
from cogs.kit.markup import bold, dotted, lines, mention, moment, place_sign, small, title
from cogs.kit.parts import Button, Text, rows
from cogs.kit.screen import Picture, Screen
from engine.message import Say, _, joined, plural
from engine.words import counted, duration
from render.boards import Lane, race_png

_DAILY_ROWS = 15


def _line(place: int, game: GameView) -> str:
    peak, who = game.peak, mention(game.player_id)
    if game.result.is_clean_win:
        return dotted(
            f"{place_sign(place)} {who}", bold(duration(peak.time)), counted(peak.moves, "move")
        )
    return dotted(f"**{place}.** {who}", bold(counted(peak.cards, "card")), _("unfinished"))


def _results(games: Sequence[GameView]) -> list[str]:
    placed = (game for game in games if game.result.is_placed)
    return [_line(place, game) for place, game in enumerate(placed, 1)]


def _day_title(day: int) -> str:
    return _("Daily deal · {day}", day=Day.fromordinal(date(1970, 1, 1).toordinal() + day))


def play_daily_button(daily_id: int = 0) -> Button:
    """A podium post carries its daily's id, by which a retry can find it."""
    return Button(_("Play today's deal"), Control(Action.DAILY, daily_id), ButtonStyle.primary)


def day_screen(day: DayView, asker: tuple[int, Streak] | None = None) -> Screen:
    state = _("final results") if day.is_over else _("ends {when}", when=moment(day.ends_at))
    every_line = _results(day.games)
    listed = every_line[:_DAILY_ROWS] or [_("Nobody has played yet.")]
    if asker:
        user_id, streak = asker
        places = zip(day.games[_DAILY_ROWS:], every_line[_DAILY_ROWS:], strict=True)
        listed += [line for game, line in places if game.player_id == user_id]
        days = counted(streak.current, "day")
        listed.append(
            small(
                _(
                    "{name}'s streak: {days} (best {best})",
                    name=mention(user_id),
                    days=days,
                    best=streak.best,
                )
            )
        )
    heading = lines(title(_day_title(day.day)), dotted(day.rules.title, state))
    return Screen(
        heading, body=[Text(lines(*listed)), *rows([play_daily_button(0 if asker else day.id)])]
    )


def shared_result(game: GameView, streak: Streak) -> Screen:
    peak, name = game.peak, mention(game.player_id)
    day, filled = game.sealed_until // DAY - 1, peak.cards * 10 // game.rules.size
    outcome = _(
        "{name} got **{home} of {total}** cards home",
        name=name,
        home=peak.cards,
        total=game.rules.size,
    )
    if game.result.is_clean_win:
        outcome = _(
            "{name} won in **{time}** and {moves}",
            name=name,
            time=duration(peak.time),
            moves=counted(peak.moves, "move"),
        )
    heading = lines(
        dotted(bold(_day_title(day)), game.rules.title),
        dotted(outcome, "🔥 " + counted(streak.current, "day") if streak.current else None),
        "🟩" * filled + "⬜" * (10 - filled),
    )
    board = Button(_("Day's board"), Control(Action.DAILY_BOARD, day))
    return Screen(heading, body=list(rows([play_daily_button(), board])))


def race_screen(view: RaceView) -> Screen:
    race = view.race
    heading = title("🏁 " + dotted(_("Race"), race.rules.title))

    def does(label: str, action: Action, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, Control(action, race.id), style)

    leave = does(_("Leave"), Action.RACE_LEAVE)
    match race.stage:
        case Stage.LOBBY:
            terms = plural(
                "One winnable deal, {n} minute. The lobby closes {when}.",
                "One winnable deal, {n} minutes. The lobby closes {when}.",
                race.time_limit // MINUTE,
                when=moment(race.deadline),
            )
            host, *others = map(mention, view.racers)
            count = bold(_("{count} of {most} racers", count=len(view.racers), most=MAX_RACERS))
            buttons = [
                does(_("Join"), Action.RACE_JOIN, ButtonStyle.success),
                leave,
                does(_("Start"), Action.RACE_START, ButtonStyle.primary),
            ]
            racers = Text(lines(count, _("{name} (host)", name=host), *others))
            return Screen(lines(heading, terms), body=[racers, *rows(buttons)])
        case Stage.RUNNING:
            buttons = [does(_("Open my table"), Action.RACE_TABLE, ButtonStyle.primary), leave]
            picture, names = _scoreboard(view)
            clock = _("The clock is running. Time is up {when}.", when=moment(race.deadline))
            return Screen(lines(heading, clock), picture, [Text(names), *rows(buttons)])
        case Stage.OVER:
            results = Text(lines(*_results(view.games)) or _("Nobody made a move."))
            rematch = does(_("Rematch"), Action.REMATCH, ButtonStyle.primary)
            return Screen(lines(heading, _("Final results")), body=[results, *rows([rematch])])
        case Stage.CANCELLED:
            return Screen(
                lines(
                    heading, _("This lobby closed without a race. `/solitaire race` opens another.")
                )
            )


def _scoreboard(view: RaceView) -> tuple[Picture, str]:
    states = {Status.OPEN: "", Status.WON: _("won"), Status.GIVEN_UP: _("left")}
    lanes = [
        Lane(
            game.peak.cards,
            game.moves,
            duration(view.clock if game.is_open else game.time),
            states[game.status],
        )
        for game in view.games
    ]
    listed = [
        dotted(
            f"**{place}.** {mention(game.player_id)}",
            _("{count} home", count=lane.cards_home),
            lane.state,
        )
        for place, (game, lane) in enumerate(zip(view.games, lanes, strict=True), 1)
    ]

    def draw(say: Say) -> bytes:
        return race_png(
            [lane._replace(state=say(lane.state)) for lane in lanes], view.race.rules.size
        )

    alt = (
        dotted(_("{count} home", count=lane.cards_home), counted(lane.moves, "move"), lane.time)
        for lane in lanes
    )
    return Picture(draw, "race.png", joined("; ", (_("Scoreboard"), *alt))), lines(*listed)
