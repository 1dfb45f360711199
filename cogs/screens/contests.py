"""The daily deal and races. Nothing here shows a card."""

from collections.abc import Sequence
from datetime import UTC, datetime

from discord import ButtonStyle

from bot.game import DAY, MINUTE, SECOND, Game, Status
from bot.services.daily import DayBoard, Streak
from bot.services.races import MAX_RACERS, Field
from bot.storage.races import Stage
from cogs.kit.controls import Action, Button, Control, button, rows, text
from cogs.kit.screen import Picture, Screen, mention, moment, place_sign
from cogs.screens.boards import podium
from engine.words import counted, duration
from render.boards import Lane, race_png

_DAILY_ROWS = 15


def _won_in_time(game: Game) -> bool:
    return game.peak.cards == game.rules.size


def _score(game: Game) -> str:
    return duration(game.peak.time) if _won_in_time(game) else counted(game.peak.cards, "card")


def _line(place: int, game: Game) -> str:
    detail = counted(game.peak.moves, "move") if _won_in_time(game) else "unfinished"
    return f"{place_sign(place)} {mention(game.player_id)} · **{_score(game)}** · {detail}"


def _results(games: Sequence[Game]) -> tuple[Picture | None, list[str]]:
    lines = [_line(place, game) for place, game in enumerate(games, 1)]
    return podium([_score(game) for game in games[:3]]), lines


def _date(day: int) -> str:
    return f"{datetime.fromtimestamp(day * DAY // SECOND, UTC):%d %b %Y}".lstrip("0")


def play_daily_button(daily_id: int = 0) -> Button:
    """A podium post carries its daily's id, by which a retry can find it."""
    return button("Play today's deal", Control(Action.DAILY, daily_id), ButtonStyle.primary)


def day_screen(board: DayBoard, now: int, asker: tuple[int, Streak] | None = None) -> Screen:
    daily = board.daily
    state = f"ends {moment(daily.ends_at)}" if now < daily.ends_at else "final results"
    picture, every_line = _results(board.games)
    lines = every_line[:_DAILY_ROWS] or ["Nobody has played yet."]
    if asker:
        user_id, streak = asker
        places = zip(board.games[_DAILY_ROWS:], every_line[_DAILY_ROWS:], strict=True)
        lines += [line for game, line in places if game.player_id == user_id]
        lines.append(
            f"-# {mention(user_id)}'s streak: {counted(streak.current, 'day')} (best {streak.best})"
        )
    heading = f"### Daily deal · {_date(daily.day)}\n{daily.rules.title} · {state}"
    return Screen(
        heading,
        picture,
        [text("\n".join(lines)), *rows([play_daily_button(0 if asker else daily.id)])],
    )


def shared_result(game: Game, streak: Streak) -> Screen:
    day, filled = game.sealed_until // DAY - 1, game.peak.cards * 10 // game.rules.size
    if _won_in_time(game):
        outcome = f"won in **{duration(game.peak.time)}** and {counted(game.peak.moves, 'move')}"
    else:
        outcome = f"got **{game.peak.cards} of {game.rules.size}** cards home"
    flame = f" · 🔥 {counted(streak.current, 'day')}" * bool(streak.current)
    heading = (
        f"**Daily deal · {_date(day)}** · {game.rules.title}\n"
        f"{mention(game.player_id)} {outcome}{flame}\n{'🟩' * filled}{'⬜' * (10 - filled)}"
    )
    return Screen(
        heading,
        body=list(
            rows([play_daily_button(), button("Day's board", Control(Action.DAILY_BOARD, day))])
        ),
    )


def race_screen(field: Field, now: int) -> Screen:
    race = field.race
    title = f"### 🏁 Race · {race.rules.title}"

    def does(label: str, action: Action, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return button(label, Control(action, race.id), style)

    match race.stage:
        case Stage.LOBBY:
            terms = (
                f"One winnable deal, {race.time_limit // MINUTE} minutes. "
                f"The lobby closes {moment(race.deadline)}."
            )
            names = "\n".join(
                mention(user_id) + " (host)" * (n == 0) for n, user_id in enumerate(field.racers)
            )
            buttons = [
                does("Join", Action.RACE_JOIN, ButtonStyle.success),
                does("Leave", Action.RACE_LEAVE),
                does("Start", Action.RACE_START, ButtonStyle.primary),
            ]
            count = f"**{len(field.racers)} of {MAX_RACERS} racers**"
            return Screen(f"{title}\n{terms}", body=[text(f"{count}\n{names}"), *rows(buttons)])
        case Stage.RUNNING:
            buttons = [
                does("Open my table", Action.RACE_TABLE, ButtonStyle.primary),
                does("Leave", Action.RACE_LEAVE),
            ]
            picture, names = _scoreboard(field, now)
            return Screen(
                f"{title}\nThe clock is running. Time is up {moment(race.deadline)}.",
                picture,
                [text(names), *rows(buttons)],
            )
        case Stage.OVER:
            final, lines = _results(field.games)
            body = [
                text("\n".join(lines) or "Nobody is left."),
                *rows([does("Rematch", Action.REMATCH, ButtonStyle.primary)]),
            ]
            return Screen(f"{title}\nFinal results", final, body)
        case Stage.CANCELLED:
            return Screen(
                f"{title}\nThis lobby closed without a race. `/solitaire race` opens another."
            )


def _scoreboard(field: Field, now: int) -> tuple[Picture, str]:
    states = {Status.OPEN: "", Status.WON: "won", Status.GIVEN_UP: "left"}
    clock = max(0, now - (field.race.started_at or now))
    lanes = [
        Lane(
            game.peak.cards,
            game.moves,
            duration(clock if game.is_open else game.time),
            states[game.status],
        )
        for game in field.games
    ]
    names = "\n".join(
        f"**{place}.** {mention(game.player_id)} · {lane.cards_home} home {lane.state}".strip()
        for place, (game, lane) in enumerate(zip(field.games, lanes, strict=True), 1)
    )
    alt = "; ".join(
        f"{n}: {lane.cards_home} home, {lane.moves} moves, {lane.time}"
        for n, lane in enumerate(lanes, 1)
    )
    return Picture(race_png(lanes, field.race.rules.size), "race.png", f"Scoreboard. {alt}"), names
