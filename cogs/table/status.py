"""Three lines stand under a table's picture. None wraps on a phone, so no button moves."""

from collections.abc import Mapping, Sequence

from bot.model.choice import Choice, facts_of_choice
from bot.model.view import GameView, Suggestion, TableView
from bot.text.wording import STALE, status_of
from cogs.common.markup import bold, dotted, lines, person, small
from engine.cards import label
from engine.message import _, joined
from engine.moves import Area, pile_label
from engine.words import button_name, duration, name_removal
from render.text import BLANK_LINE

_NAME_LENGTH = 12
_VOTES_SHOWN = 2


def status_text(table: TableView, legend: str = "") -> str:
    """The legend explains a sign on the buttons, whenever its line is free."""
    game, (headline, detail) = table.game, STALE if table.stale else status_of(table)
    if table.stale or table.options.impasse or table.options.can_finish:
        headline = bold(headline)
    elif table.suggestions:
        detail = tally(game, table.suggestions, table.names)
    elif game.mover_id and game.scene.shows_a_move:
        detail = _("last move by {name}", name=person(game.mover_id, table.names, _NAME_LENGTH))
    return status_lines(table, headline, detail or legend)


def status_lines(table: TableView, headline: str, detail: str) -> str:
    game, to_beat = table.game, None
    if table.time_to_beat is not None:
        to_beat = _("to beat this week: {time}", time=duration(table.time_to_beat))
    progress = dotted(bold(game.rules.goal.fraction(game.seen.cards_home)), to_beat)
    return lines(small(progress), headline, small(detail or BLANK_LINE))


def tally(game: GameView, votes: Sequence[Suggestion], names: Mapping[int, str]) -> str:
    """Name the leading moves with their counts or, if all agree, the move and who wants it."""
    if len(votes) > 1:
        counts = (joined(" ", (short_move(game, each.move), f"×{each.votes}")) for each in votes)
        return "💡 " + dotted(*list(counts)[:_VOTES_SHOWN])
    [(move, count, voters)] = votes
    backers = person(voters[0], names, _NAME_LENGTH) + (f" +{count - 1}" if count > 1 else "")
    return "💡 " + dotted(short_move(game, move), backers)


def short_move(game: GameView, choice: Choice) -> str:
    if not (facts := facts_of_choice(game.rules, game.seen, choice)):
        return _("Draw")
    if name_removal(facts):
        return button_name(facts)
    target = choice.target
    place = _("home") if target.area is Area.FOUNDATION else pile_label(target)
    return joined(" → ", (label(facts.card), place))
