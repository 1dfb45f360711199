"""The leaderboard and a player's stats."""

from bot.model.boards import Board, BoardPage, Figures, Measure, Period, Profile, Standing
from cogs.kit.controls import Action, Control
from cogs.kit.markup import bold, dotted, lines, mention, place_sign, small, title
from cogs.kit.parts import Button, Menu, Option, Part, Text, rows
from cogs.kit.screen import Picture, Screen
from engine.message import Say, _, joined
from engine.words import counted, duration
from render.stats import Tally, stats_png

MEASURE_NAMES = {
    Measure.TIME: _("Fastest time"),
    Measure.MOVES: _("Fewest moves"),
    Measure.WINS: _("Most wins"),
    Measure.CARDS: _("Most cards home"),
}
PERIOD_NAMES = {
    Period.WEEK: _("This week"),
    Period.MONTH: _("This month"),
    Period.ALL: _("All time"),
}


def _score(board: Board, row: Standing) -> tuple[str, str]:
    """A row's measure, and the one that settles its ties."""
    match board.measure:
        case Measure.TIME:
            return duration(row.score), counted(row.tiebreak, "move")
        case Measure.MOVES:
            return counted(row.score, "move"), duration(row.tiebreak)
        case Measure.WINS:
            return counted(row.score, "win"), _("best {time}", time=duration(row.tiebreak))
        case Measure.CARDS:
            return counted(row.score, "card"), counted(row.tiebreak, "move")


def _line(board: Board, row: Standing) -> str:
    score, tiebreak = _score(board, row)
    return dotted(f"{place_sign(row.place)} {mention(row.player_id)}", bold(score), tiebreak)


def leaderboard_screen(page: BoardPage, asker_id: int) -> Screen:
    board, asker = page.board, mention(asker_id)

    def control(argument: str, number: int = 0) -> Control:
        return Control(Action.BOARD, board.season, number, f"{board.rules.key}/{argument}")

    season = _("season {number}", number=board.season) if page.seasons > 1 else None
    heading = lines(
        title(board.rules.title),
        dotted(MEASURE_NAMES[board.measure], PERIOD_NAMES[board.period], season),
    )
    listed = [_line(board, row) for row in page.rows] or [
        _("No ranked results yet. `/solitaire new` could be the first.")
    ]
    if own := page.own:
        listed.append(
            small(
                _(
                    "{name}, you are #{place} with {score}.",
                    name=asker,
                    place=own.place,
                    score=_score(board, own)[0],
                )
            )
        )
    elif page.rows:
        listed.append(small(_("{name}, you're not on this board yet.", name=asker)))
    views = [
        Option(
            dotted(MEASURE_NAMES[measure], PERIOD_NAMES[period]),
            f"{measure}/{period}",
            default=(measure, period) == (board.measure, board.period),
        )
        for measure in Measure
        for period in reversed(Period)
    ]
    body: list[Part] = [Text(lines(*listed)), Menu(_("Another board…"), control(""), views)]
    if page.pages > 1:
        view, last = f"{board.measure}/{board.period}", page.pages - 1
        # A page's number rides in the control as one more than itself, so that it is never -1.
        place = _("{count} of {total}", count=page.number + 1, total=page.pages)
        body += rows(
            [
                Button(_("Previous"), control(view, page.number), disabled=page.number == 0),
                Button(place, control(view, page.number + 1), disabled=True),
                Button(_("Next"), control(view, page.number + 2), disabled=page.number == last),
            ]
        )
    return Screen(heading, body=body)


def stats_screen(profile: Profile, player_id: int) -> Screen:
    heading = title(_("Solitaire stats"))
    if not profile.figures:
        return Screen(
            lines(
                heading,
                _(
                    "{name} hasn't played yet. `/solitaire new` deals a game.",
                    name=mention(player_id),
                ),
            )
        )
    streaks: dict[str, int] = {
        _("Wins in a row"): profile.win_streak.current,
        _("Best run"): profile.win_streak.best,
        _("Daily streak"): profile.daily_streak.current,
        _("Best daily"): profile.daily_streak.best,
    }

    def draw(say: Say) -> bytes:
        tallies = [Tally(say(each.rules.title), each.won, each.played) for each in profile.figures]
        recent = profile.recent_rules and say(
            _("Recent wins: {game}", game=profile.recent_rules.title)
        )
        return stats_png(
            tallies,
            {say(name): n for name, n in streaks.items()},
            recent or "",
            profile.recent_times,
        )

    in_words = dotted(*(joined(": ", (name, str(count))) for name, count in streaks.items()))
    picture = Picture(
        draw,
        "stats.png",
        _("Results by game, and recent times.") + " " + in_words,
        lambda: in_words,
    )
    listed = lines(*map(_figures, profile.figures), small(_("Bests come from ranked games only.")))
    return Screen(lines(heading, mention(player_id)), picture, [Text(listed)])


def _figures(figures: Figures) -> str:
    rules, played, won, time, moves = figures
    line: str = _(
        "Played {played} · won {won} ({share})", played=played, won=won, share=f"{won / played:.0%}"
    )
    if time is not None and moves is not None:
        line = dotted(
            line,
            _("best {time}", time=duration(time)),
            _("fewest {moves}", moves=counted(moves, "move")),
        )
    return lines(bold(rules.title), line)
