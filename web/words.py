"""What the page says. It is sent translated, so the page has no catalogue of its own."""

from collections.abc import Iterator

from bot.model.choice import describe_choice
from bot.model.scene import Event, Note
from bot.model.terms import Kind
from bot.model.view import GameView, TableView
from bot.text import wording
from bot.text.how_to_play import goal_of, rules_of
from bot.text.wording import CONTESTS, Lines, note_lines
from engine.cards import PACK, rank_of, suit_of
from engine.hints.reasons import Why
from engine.message import _, joined
from engine.moves import DRAW
from engine.rules import Rules
from engine.words import rank_name

_LABELS = {
    "moves": _("Moves"),
    "time": _("Time"),
    "left": _("Time left"),
    "undo": _("Undo"),
    "redo": _("Redo"),
    "hint": _("Hint"),
    "finish": _("Finish for me"),
    "newGame": _("New game"),
    "cheer": _("Cheer"),
    "back": _("Back"),
    "rules": _("Rules"),
    "empty": _("empty"),
    "talon": _("seen stock"),
    "outOfReach": _("out of reach"),
    "nothingMoved": _("Nothing moved."),
    "reconnecting": _("Reconnecting…"),
    "pickPlace": _("Now pick the place…"),
    "dragIt": _("Drag it to the place that you want."),
    "noDraw": _("Take a bright card from the row below."),
    "keys": _("Arrows choose a card, Enter plays it. D draws, Z undoes, Y redoes, H hints."),
    # The page fills these two in.
    "faceDown": _("{count} face down", count="{count}"),
    "watching": _("Watching: {names}", names="{names}"),
}
FAILED = _("The table could not be loaded. Try again in a moment.")


def labels_for(game: GameView) -> dict[str, str]:
    return {
        **_LABELS,
        "best": _("To beat") if game.kind is Kind.CHALLENGE else _("Best"),
        "again": _("Next puzzle") if game.kind is Kind.PUZZLE else _("New game"),
    }


def _card_name(card: int) -> str:
    rank = rank_name(rank_of(card))
    return (
        _("{rank} of spades", rank=rank),
        _("{rank} of hearts", rank=rank),
        _("{rank} of diamonds", rank=rank),
        _("{rank} of clubs", rank=rank),
    )[suit_of(card)]


CARD_NAMES = [_card_name(card) for card in PACK]


def guide_to(rules: Rules) -> list[str]:
    guide = [goal_of(rules), *rules_of(rules)]
    if rules.redeals:
        guide.append(
            _("Once seen, the stock shows in a row below. Play a bright card straight from there.")
        )
    return guide


_ABOUT_CHAT = (Event.NO_HINT, Event.PRIVATE_HERE)
"""Their second lines point to things that only the chat message has."""


def status_of(table: TableView, *, watching: bool) -> Lines:
    game, note = table.game, table.game.scene.note
    if not game.is_open:
        return Lines("")
    if game.scene.trap:
        return Lines(_("No win from here"), game.scene.trap.reason)
    if game.kind is Kind.PUZZLE:
        return wording.status_of(table)
    if table.options.stuck:
        return Lines(_("No moves left."), "" if watching else _("Undo, or start a new game"))
    lines = Lines(note) if isinstance(note, str) else note_lines(game, note)
    if isinstance(note, Note) and note.event in _ABOUT_CHAT:
        lines = Lines(lines.headline)
    elif isinstance(note, Note) and note.why is Why.SKIP:
        lines = Lines(_("Hint: {move}", move=describe_choice(game.rules, game.seen, DRAW)))
    if watching:
        invitation = _("Drag a card to vote for its move.") if game.takes_suggestions else ""
        return Lines(lines.headline, invitation)
    return Lines(lines.headline or _("Tap a card, or drag it."), lines.detail)


def standing_of(table: TableView) -> str:
    standing = wording.standing_of(table.game)
    if table.attempt is None:
        return standing
    attempt = _("Practice") if table.game.practice else _("First try")
    return joined(" · ", (CONTESTS[Kind.PUZZLE], table.attempt.level.label, attempt))


def honours_of(table: TableView) -> Iterator[str]:
    """What a finished game has earned its player."""
    game = table.game
    yield from wording.award_lines(table.awards, live=game.live)
    if table.par:
        yield wording.par_of(table.par)
    if table.attempt and (streak := table.attempt.streak.current) > 1 and not game.practice:
        yield "🔥 " + _("{count} in a row", count=streak)
    alike = [each.id for each in table.challenge.results if each.live] if table.challenge else []
    if game.kind is Kind.CHALLENGE and game.id in alike:
        place = alike.index(game.id) + 1
        yield "🏆 " + _("You are #{place} on this deal at the live table.", place=place)


def won_by(name: str) -> str:
    return _("{name} won!", name=name) if name else _("Finished")
