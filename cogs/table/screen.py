"""A table's message has a heading, a picture, and whichever controls are due."""

from collections.abc import Sequence

from bot.model.counting import Counts
from bot.model.posts import Post
from bot.model.scene import Panel
from bot.model.terms import NOBODY, Seats
from bot.model.view import GameView, TableView
from bot.text.wording import STALE, count_of, standing_of
from cogs.common.controls import Action
from cogs.common.markup import bold, dotted, lines, link, moment, people, player_of, small
from cogs.common.parts import Button, Row, button
from cogs.common.screen import Screen, table_picture
from cogs.table.buttons import play_controls
from cogs.table.ending import ending
from cogs.table.more import panel
from engine.message import _, joined

_GUESTS_NAMED = 10
_ASKED_AT_THE_TABLE = (Panel.CONFIRM_REWIND, Panel.CONFIRM_REVIEW)


def table_screen(
    table: TableView, contest_buttons: Sequence[Button] = (), ways_out: Sequence[Button] = ()
) -> Screen:
    """A contest may add buttons for a game that is over, and ways out of an impasse."""
    game = table.game
    # More never takes the buttons away from guests: their player gets a panel of their own.
    guests_play = game.has_guests and game.scene.panel not in _ASKED_AT_THE_TABLE
    if game.is_open and (game.scene.panel is Panel.PLAY or guests_play):
        body = play_controls(table, ways_out)
    else:
        too_late = small(joined(" ", STALE)) if table.stale else None
        body = [too_late, *(panel(table) if game.is_open else ending(table, contest_buttons))]
    return Screen(_heading(table), body, table_picture(table))


def moved_screen(game: GameView, new: Post) -> Screen:
    """This is left where a table was. It names no member, since nothing keeps it true."""
    words: str = _("This table has moved.")
    if new.guild_id:
        words = link(words, new.guild_id, new.channel_id, new.message_id)
    again = None if game.player_id == NOBODY else _post_it_again(game)
    return Screen(small(dotted(game.rules.title, words)), [again])


def signed_off_screen(game: GameView, last_pressed_at: int) -> Screen | None:
    """A message that can no longer follow the live table says so, and shows no stale cards."""
    if game.is_open and game.live and game.updated_at > last_pressed_at:
        return Screen(small(_("This game goes on at the live table.")), [_post_it_again(game)])
    return None


def _post_it_again(game: GameView) -> Row:
    return Row([button(_("Post it again"), Action.BRING_DOWN, game.id, argument="again")])


def _heading(table: TableView) -> str:
    """Its lines are too short for a phone to wrap, so the buttons stay where they are."""
    game, clock = table.game, None
    if game.is_open:
        started = game.started_at
        clock = _("started {when}", when=moment(started)) if started else _("clock not started")
    standing = standing_of(game, table.extra)
    has_room = game.guild_id and not game.sealed  # Those standings are the longest.
    if game.is_open and game.sealed and game.counts_as is Counts.CONTEST:
        standing = _("{contest}, ends {when}", contest=standing, when=moment(game.sealed_until))
    return lines(
        dotted(bold(game.rules.title), player_of(game)),
        small(dotted(count_of(game), clock and (table.extra.to_beat(game) or clock))),
        small(dotted(standing, _("proven winnable") if game.proven and has_room else None)),
        _guests(table),
        _cheers(table),
    )


def _guests(table: TableView) -> str | None:
    game = table.game
    if not (game.is_open and game.has_guests):
        return None
    everyone = game.seats is Seats.EVERYONE
    guests = [m.user_id for m in table.crew if m.invited or (everyone and m.moves)][:_GUESTS_NAMED]
    company = _("With {names}", names=people(guests, table.names)) if guests else None
    return small(dotted(_("Anyone can move") if everyone else None, company))


def _cheers(table: TableView) -> str | None:
    if not (count := table.game.cheers):
        return None
    named, others = people(table.cheerers, table.names), count - len(table.cheerers)
    return joined(" ", (f"👏 {count} ·", named, f"+{others}" if others else None))
