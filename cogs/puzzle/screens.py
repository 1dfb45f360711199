"""These screens show a puzzle's post, a private attempt at it, and the puzzle board."""

from collections.abc import Iterator

from bot.contests.puzzle.model import (
    POINTS,
    SOLVERS_NAMED,
    Attempt,
    PuzzleBoard,
    PuzzlePost,
    Solver,
)
from bot.model.counting import Counts
from bot.model.terms import DEFAULT_PREFERENCES, Status
from bot.model.view import GameView, Offer, TableView
from bot.text.wording import STALE, standing_of, status_of
from cogs.common.controls import Action
from cogs.common.markup import bold, dotted, lines, mention, people, placed, small, title
from cogs.common.parts import BLUE, Button, Part, blue_if, button, row, table_button
from cogs.common.screen import Screen, frame_picture, table_picture
from cogs.puzzle.moves import move_controls
from cogs.table.tools import spare_tools
from engine.grade import Grade
from engine.message import _, plural
from engine.variant import Variant
from engine.words import duration
from render.table import Frame


def post_screen(post: PuzzlePost, post_id: int) -> Screen:
    task = plural(
        "Win from here. It takes {n} move, and the rest plays itself.",
        "Win from here. It takes {n} moves, and the rest plays itself.",
        post.decisions,
    )
    try_it = button(_("Try it"), Action.TRY_PUZZLE, post.id, BLUE)
    return Screen(
        lines(_heading(post.rules, post.level), task),
        [_results(post), row(try_it, _board_button(post_id))],
        frame_picture(Frame(post.rules, post.seen), DEFAULT_PREFERENCES),
    )


def attempt_screen(table: TableView) -> Screen:
    game, attempt = table.game, table.extra
    assert isinstance(attempt, Attempt)
    length = attempt.decisions and plural("takes {n} move", "takes {n} moves", attempt.decisions)
    run = "🔥 " + _("{count} in a row", count=attempt.streak.current)
    standing = dotted(
        standing_of(game, attempt), length or None, run if attempt.streak.current > 1 else None
    )
    return Screen(
        lines(_heading(game.rules, attempt.level), small(standing)),
        list(_controls(table, attempt) if game.is_open else _ending(game, attempt)),
        table_picture(table, steady=False),
    )


def board_screen(board: PuzzleBoard, asker_id: int) -> Screen:
    def line(solver: Solver) -> str:
        who = placed(solver.place, solver.player_id, board.names)
        solved = plural("{n} puzzle", "{n} puzzles", solver.solved)
        return dotted(who, bold(_points(solver.points)), solved)

    listed = list(map(line, board.leaders)) or [_("Nobody has solved a puzzle first time yet.")]
    if board.own and board.own not in board.leaders:
        listed.append(line(board.own))
    streak = _(
        "{name}, your streak is {current}, and your best is {best}.",
        name=mention(asker_id),
        **board.streak._asdict(),
    )
    scoring = _("Solve one first time for 1 point if it is easy, 2 if medium and 3 if hard.")
    return Screen(title(_("Puzzle board")), [lines(*listed, small(streak), small(scoring))])


def _heading(rules: Variant, level: Grade) -> str:
    return dotted(bold("🧩 " + _("Puzzle")), level.label, rules.title)


def _points(count: int) -> str:
    return plural("{n} point", "{n} points", count)


def _board_button(post_id: int = 0) -> Button:
    """On a post it carries the post's id, by which the keeper can find the message."""
    return button(_("Board"), Action.PUZZLE_BOARD, post_id)


def _results(post: PuzzlePost) -> str:
    if not (post.solvers or post.misses):
        return small(_("Only you see your attempt. One losing move ends your first try."))
    names = people(post.solvers, post.names, SOLVERS_NAMED)
    solved = _("Solved first time: {names}", names=names)
    missed = plural("{n} player has missed it.", "{n} players have missed it.", post.misses)
    return lines("✅ " + solved if names else None, small(missed) if post.misses else None)


def _controls(table: TableView, attempt: Attempt) -> Iterator[Part]:
    game, (headline, detail) = table.game, STALE if table.stale else status_of(table)
    yield lines(bold(headline) if attempt.trap else headline, small(detail))
    yield from move_controls(table)
    undo = table_button(game, _("Undo"), Action.UNDO, blue_if(attempt.trap is not None))
    yield row(
        undo._replace(disabled=not game.depth),
        table_button(game, _("Hint"), Action.HINT) if Offer.HINT in table.offers else None,
        table_button(game, _("Next"), Action.NEXT_PUZZLE) if game.practice else None,
        *(tool for tool in spare_tools(table) if tool.control.action is Action.LIVE_TABLE),
    )


def _ending(game: GameView, attempt: Attempt) -> Iterator[Part]:
    retry = None
    if game.status is not Status.WON:
        yield _("This attempt is over.")
        retry = button(_("Try again"), Action.TRY_PUZZLE, game.contest_id or 0)
    elif game.practice:
        yield lines(title(_("Solved")), small(_("Only a first try scores.")))
    else:
        solved = _("Solved first time, in {time}", time=duration(game.time))
        scores = game.guild_id and game.counts_as is Counts.CONTEST
        points = "+" + _points(POINTS[attempt.level]) if scores else None
        best = _("best streak {count}", count=attempt.streak.best)
        yield lines(title("🎉 " + solved), dotted(points, best))
    onward = table_button(game, _("Next puzzle"), Action.NEXT_PUZZLE, BLUE)
    yield row(onward, retry, _board_button() if game.guild_id else None)
