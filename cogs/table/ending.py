"""A finished table has its result under it, and the ways to go on."""

from collections.abc import Iterator, Sequence

from bot.contests.challenge.model import CHALLENGE, CHALLENGE_ROWS, ChallengeBoard, sets_challenge
from bot.model.counting import Placings
from bot.model.terms import Par, Status
from bot.model.view import GameView, TableView
from bot.text.wording import aids_of, award_lines, count_of, deal_command, given_up, par_of
from cogs.common.controls import Action
from cogs.common.markup import and_more, bold, dotted, lines, moment, person, small, title
from cogs.common.parts import BLUE, GREEN, Button, Part, row, table_button
from cogs.common.results import result_rows
from engine.message import _
from engine.words import counted, duration

_CREDITS_SHOWN = 20


def ending(table: TableView, contest_buttons: Sequence[Button]) -> Iterator[Part]:
    game = table.game
    yield lines(
        _result(game),
        table.par and _par(game, table.par),
        small(dotted(game.rules.aside(game.seen), _aids(table))),
        *award_lines(table),
        *_credits(table),
        small(_small_print(game)),
    )
    if isinstance(table.extra, ChallengeBoard):
        yield from challenge_board(table.extra.placings, game.player_id)
    yield row(*contest_buttons)
    new_game = table_button(game, _("New game"), Action.NEW, BLUE)
    if game.sealed:
        yield row(new_game)
        return
    again = table_button(game, _("Same deal again"), Action.AGAIN)
    beat = table_button(game, _("Beat {time}", time=duration(game.time)), Action.CHALLENGE, GREEN)
    yield row(new_game, beat if sets_challenge(game) else again)
    board = table_button(game, _("Leaderboard"), Action.OPEN_BOARD)
    yield row(*looks_back(game), board if table.awards and game.guild_id else None)


def looks_back(game: GameView) -> list[Button]:
    looks = (_("Review"), Action.REVIEW), (_("Replay"), Action.REPLAY)
    return [table_button(game, label, action) for label, action in looks]


def _result(game: GameView) -> str:
    if game.status is not Status.WON:
        return given_up(game)
    moves = count_of(game)
    timed = _("You won in {time} and {moves}", time=duration(game.time), moves=moves)
    return title("🎉 " + (_("You won in {count}", count=moves) if game.by_plays else timed))


def _aids(table: TableView) -> str | None:
    game, was_shared = table.game, any(mate.moves for mate in table.crew)
    if game.aids is None or not game.moves or was_shared:
        return None
    return aids_of(game.aids, coached=game.coached)


def _par(game: GameView, par: Par) -> str:
    if par.beaten is None:
        return par_of(par)
    beat = _("You beat par, and lowered it from {old} to {new}.", old=par.beaten, new=game.spent)
    return lines(par_of(par), "⛳ " + beat)


def _credits(table: TableView) -> Iterator[str | None]:
    moves = {mate.user_id: mate.moves for mate in table.crew if mate.moves}
    if not moves:
        return
    moves[table.game.player_id] = table.game.moves - sum(moves.values())
    ranked = sorted(moves, key=lambda user_id: -moves[user_id])
    for user_id in ranked[:_CREDITS_SHOWN]:
        yield dotted(person(user_id, table.names), counted(moves[user_id], "move"))
    yield and_more(len(ranked) - _CREDITS_SHOWN)


def _small_print(game: GameView) -> str:
    if game.sealed:
        return _(
            "Others play this deal too, so its code, review and replay wait for the end "
            "({when} at the latest). Then: `/solitaire replay`.",
            when=moment(game.sealed_until),
        )
    if game.code:
        return _("Deal it again: `{command}`", command=deal_command(game.rules, game.code))
    if game.practice or game.kind is CHALLENGE:  # A challenge may be on a pasted board.
        return _("This deal has no code.")
    return _("This deal was built to be winnable, and has no code.")


def challenge_board(placings: Placings, own_id: int) -> Iterator[Part]:
    for live, heading in ((False, _("This deal")), (True, _("This deal, at the live table"))):
        if alike := [result for result in placings.results if result.live == live]:
            listed = result_rows(placings._replace(results=alike), CHALLENGE_ROWS, own_id)
            yield lines(bold(heading), listed)
