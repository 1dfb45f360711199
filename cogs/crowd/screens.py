"""The channel's table is the usual table, but each of its controls is a vote."""

from collections.abc import Iterator

from bot.contests.crowd.model import MOTIONS, Ballot, CrowdView, Motion, Record
from bot.model.offers import movable_cards
from bot.model.terms import Status
from bot.model.view import GameView, Offer, TableView
from bot.text.wording import count_of, given_up, par_of, status_of
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted, lines, link, moment, person, placed, small, title
from cogs.common.parts import BLUE, Button, Menu, Part, Row, rewired, row, table_button
from cogs.common.screen import Screen, table_picture
from cogs.table.buttons import changing_rows, height_of
from cogs.table.ending import looks_back
from cogs.table.menu import move_options
from cogs.table.status import short_move, status_lines
from cogs.table.tools import draw_button, has_skip, spare_tools, unless_offered
from engine.message import _, joined, plural

_NAME_LENGTH = 12
_RUNNERS_UP = 2


def crowd_screen(table: TableView) -> Screen:
    game, crowd = table.game, table.extra
    assert isinstance(crowd, CrowdView)
    body = rewired(_controls(table, crowd), _as_vote) if game.is_open else _ending(table, crowd)
    return Screen(_heading(game, crowd), list(body), table_picture(table))


def menu_screen(table: TableView, page: int) -> Screen:
    """A page of the menu is private, so that it does not turn under the other voters."""
    return Screen(_("Now pick the place…"), [_menu(table, page)])


def invitation(game: GameView) -> str:
    vote = link(_("Vote on the next move"), game.guild_id, game.channel_id, game.message_id)
    return "🗳 " + dotted(game.kind.name, vote)


def _heading(game: GameView, crowd: CrowdView) -> str:
    clock = None
    if crowd.round.deadline:
        clock = "⏱ " + _("plays {when}", when=moment(crowd.round.deadline))
    elif game.is_open:
        clock = _("waiting for a vote")
    return lines(
        dotted(bold(game.rules.title), _("everyone")),
        small(dotted(count_of(game), clock)),
        small(_("Your press is a vote. The leader is played.") if game.is_open else game.kind.name),
    )


def _controls(table: TableView, crowd: CrowdView) -> Iterator[Part]:
    game = table.game
    yield _status(table, crowd)
    skip = [unless_offered(table, Offer.SKIP, _motion(game, Motion.SKIP))] if has_skip(game) else []
    tools = [*skip, *spare_tools(table)]
    yield from map(Row, changing_rows(table, movable_cards(table), tools, height_of(game)))
    undo = unless_offered(table, Offer.UNDO, _motion(game, Motion.UNDO))
    yield row(draw_button(table), undo, _motion(game, Motion.GIVE_UP))
    yield _menu(table, 0)


def _as_vote(control: Control) -> Control:
    return control._replace(action=Action.CROWD_VOTE) if control.action is Action.MOVE else control


def _motion(game: GameView, motion: Motion) -> Button:
    return table_button(game, MOTIONS[motion], Action.CROWD_VOTE, argument=motion)


def _menu(table: TableView, page: int) -> Menu:
    control = Control(Action.CROWD_VOTE, table.game.id, table.game.revision)
    return Menu(_("Move exactly…"), control, move_options(table, page))


def _status(table: TableView, crowd: CrowdView) -> str:
    """It shows the tally while there is one, and else the last move."""
    headline, detail = status_of(table)
    too_late = _("That round had ended. Vote again.") if table.stale else None
    if not crowd.tallies:
        return status_lines(table, headline, too_late or detail)
    (leader, backers), *others = crowd.tallies
    counts = [_count(table.game, ballot, len(voters)) for ballot, voters in others[:_RUNNERS_UP]]
    if others[_RUNNERS_UP:]:
        counts.append("…")
    if crowd.why_not_given_up and not table.options.stuck:
        detail = crowd.why_not_given_up
    elif counts:
        detail = dotted(*counts)
    elif not crowd.awaits_company:
        detail = _("first vote: {name}", name=person(backers[0], table.names, _NAME_LENGTH))
    headline = "🗳 " + bold(_count(table.game, leader, len(backers)))
    return status_lines(table, headline, too_late or detail)


def _count(game: GameView, ballot: Ballot, votes: int) -> str:
    name = MOTIONS[ballot] if isinstance(ballot, Motion) else short_move(game, ballot)
    return joined(" ", (name, f"×{votes}"))


def _ending(table: TableView, crowd: CrowdView) -> Iterator[Part]:
    game, result = table.game, given_up(table.game)
    if game.status is Status.WON:
        result = title("🎉 " + _("Won together in {moves}", moves=count_of(game)))
    counts = [vote.carried for vote in crowd.carriers]  # Equals share a place.
    carriers = (
        dotted(
            placed(counts.index(vote.carried) + 1, vote.user_id, table.names),
            plural("carried {n} move", "carried {n} moves", vote.carried),
        )
        for vote in crowd.carriers
    )
    record = map(small, _record(crowd.record))
    yield lines(result, table.par and par_of(table.par), *carriers, *record)
    yield row(table_button(game, _("Next deal"), Action.CROWD, BLUE), *looks_back(game))


def _record(record: Record) -> Iterator[str]:
    yield _("This server has won {won} of {played}.", won=record.won, played=record.played)
    if record.won:
        yield _("Wins in a row: {run} (best {best})", run=record.run.current, best=record.run.best)
    if record.best_against_par is not None:
        yield _("Best against par: {moves}", moves=f"{record.best_against_par:+}")
