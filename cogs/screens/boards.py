"""The leaderboard and a player's stats."""

from discord import SelectOption

from bot.services.boards import BoardPage, Profile
from bot.storage.players import Figures
from bot.storage.standings import Board, Measure, Period, Standing
from cogs.kit.controls import Action, Control, Item, button, menu, rows, text
from cogs.kit.screen import Picture, Screen, mention, place_sign
from engine.words import counted, duration
from render.boards import podium_png
from render.stats import Tally, stats_png

MEASURE_NAMES = {
    Measure.TIME: "Fastest time",
    Measure.MOVES: "Fewest moves",
    Measure.WINS: "Most wins",
    Measure.CARDS: "Most cards home",
}
PERIOD_NAMES = {Period.WEEK: "This week", Period.MONTH: "This month", Period.ALL: "All time"}


def _score(board: Board, row: Standing) -> tuple[str, str]:
    """A row's measure, and the one that settles its ties."""
    match board.measure:
        case Measure.TIME:
            return duration(row.score), counted(row.tiebreak, "move")
        case Measure.MOVES:
            return counted(row.score, "move"), duration(row.tiebreak)
        case Measure.WINS:
            return counted(row.score, "win"), f"best {duration(row.tiebreak)}"
        case Measure.CARDS:
            return counted(row.score, "card"), counted(row.tiebreak, "move")


def _line(board: Board, row: Standing) -> str:
    score, tiebreak = _score(board, row)
    return f"{place_sign(row.place)} {mention(row.player_id)} · **{score}** · {tiebreak}"


def leaderboard_screen(page: BoardPage, asker_id: int) -> Screen:
    board = page.board

    def control(argument: str, number: int = 0) -> Control:
        return Control(Action.BOARD, board.season, number, f"{board.rules.key}/{argument}")

    season = f" · season {board.season}" * (page.seasons > 1)
    heading = (
        f"### {board.rules.title}\n{MEASURE_NAMES[board.measure]} · "
        f"{PERIOD_NAMES[board.period].lower()}{season}"
    )
    lines = [_line(board, row) for row in page.rows] or [
        "No ranked results yet. `/solitaire new` could be the first."
    ]
    if page.own:
        lines.append(
            f"-# {mention(asker_id)}, you are #{page.own.place} with {_score(board, page.own)[0]}."
        )
    elif page.rows:
        lines.append(f"-# {mention(asker_id)}, you're not on this board yet.")
    views = (
        SelectOption(
            label=f"{MEASURE_NAMES[measure]} · {PERIOD_NAMES[period].lower()}",
            value=f"{measure}/{period}",
            default=(measure, period) == (board.measure, board.period),
        )
        for measure in Measure
        for period in reversed(Period)
    )
    body: list[Item] = [text("\n".join(lines)), menu("Another board…", control(""), views)]
    if page.pages > 1:
        view, last = f"{board.measure}/{board.period}", page.pages - 1
        # A page's number rides in the control as one more than itself, so that it is never -1.
        body += rows(
            [
                button("Previous", control(view, page.number), disabled=page.number == 0),
                button(
                    f"{page.number + 1} of {page.pages}",
                    control(view, page.number + 1),
                    disabled=True,
                ),
                button("Next", control(view, page.number + 2), disabled=page.number == last),
            ]
        )
    scores = [_score(board, row)[0] for row in page.rows[:3] if not page.number]
    return Screen(heading, podium(scores), body)


def podium(scores: list[str]) -> Picture | None:
    return (
        Picture(podium_png(scores), "podium.png", f"A podium: {', '.join(scores)}")
        if scores
        else None
    )


def stats_screen(profile: Profile, player_id: int) -> Screen:
    heading = f"### Solitaire stats\n{mention(player_id)}"
    if not profile.figures:
        return Screen(f"{heading} hasn't played yet. `/solitaire new` deals a game.")
    streaks = {
        "Wins in a row": profile.win_streak.current,
        "Best run": profile.win_streak.best,
        "Daily streak": profile.daily_streak.current,
        "Best daily": profile.daily_streak.best,
    }
    tallies = [
        Tally(figures.rules.title, figures.won, figures.played) for figures in profile.figures
    ]
    title = f"Recent wins: {profile.recent_rules.title}" if profile.recent_rules else ""
    in_words = " · ".join(f"{name}: {count}" for name, count in streaks.items())
    png = stats_png(tallies, streaks, title, profile.recent_times)
    picture = Picture(png, "stats.png", f"Results by game, and recent times. {in_words}", in_words)
    lines = [*map(_figures, profile.figures), "-# Bests come from ranked games only."]
    return Screen(heading, picture, [text("\n".join(lines))])


def _figures(figures: Figures) -> str:
    rules, played, won, time, moves = figures
    line = f"**{rules.title}**\nPlayed {played} · won {won} ({won / played:.0%})"
    return line if time is None else f"{line} · best {duration(time)} · fewest {moves} moves"
