"""What the page says. It is sent translated, so the page has no catalogue of its own."""

from bot.how_to_play import goal_of, rules_of
from bot.model.choice import describe_choice
from bot.model.scene import Event, Note
from bot.model.view import Awards, TableView
from bot.wording import Lines, note_lines
from engine.cards import PACK, rank_of, suit_of
from engine.hint import Why
from engine.message import _
from engine.moves import DRAW
from engine.rules import Rules
from engine.words import rank_name

LABELS = {
    "moves": _("Moves"),
    "time": _("Time"),
    "best": _("Best"),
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
    "keys": _("Arrows choose a card, Enter plays it. D draws, Z undoes, Y redoes, H hints."),
    # The page fills these two in.
    "faceDown": _("{count} face down", count="{count}"),
    "watching": _("Watching: {names}", names="{names}"),
}
FAILED = _("The table could not be loaded. Try again in a moment.")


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


def awards_of(awards: Awards | None) -> str:
    if awards and awards.best_time and awards.fewest_moves:
        return "⭐ " + _("New personal best for time and moves.")
    if awards and awards.best_time:
        return "⭐ " + _("New personal best for time.")
    return "⭐ " + _("New personal best for moves.") if awards and awards.fewest_moves else ""


def won_by(name: str) -> str:
    return _("{name} won!", name=name) if name else _("Finished")
