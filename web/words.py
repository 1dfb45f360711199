"""The page's words are sent translated, so it has no catalogue of its own."""

import re
from collections.abc import Iterator

from bot.contests.challenge.model import CHALLENGE, ChallengeBoard
from bot.contests.crowd.model import CROWD
from bot.contests.puzzle.model import PUZZLE, Attempt
from bot.model.view import GameView, TableView
from bot.text import wording
from engine.cards import PACK, rank_of, suit_of
from engine.message import _, joined
from engine.variant import Variant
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
    "giveUp": _("Give up"),
    "sure": _("Give up this game? It can't be reopened."),
    "yes": _("Yes, give up"),
    "private": _("Private"),
    "public": _("Public: the channel can watch"),
    "moveLost": _("The table changed while you were offline, so your last move was not played."),
    "moveUnsure": _("The table changed while you were offline, so your last move may be lost."),
    "empty": _("empty"),
    "waste": _("Waste"),
    "discards": _("Discards"),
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
ACTIVITY_FAILED = _(
    "The table hasn't opened here. Press Live table in the chat, and then Open in browser."
)
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def isolated(name: str) -> str:
    """Wrap a name so that it can neither be turned backwards nor reorder the words beside it."""
    plain = _DIRECTION_CONTROLS.sub("", name)
    if plain.isascii():
        return plain
    return f"\N{FIRST STRONG ISOLATE}{plain}\N{POP DIRECTIONAL ISOLATE}"


def labels_for(game: GameView) -> dict[str, str]:
    again = _("Next puzzle") if game.kind is PUZZLE else _("New game")
    return {
        **_LABELS,
        "best": _("To beat") if game.kind is CHALLENGE else _("Best"),
        "again": _("Next deal") if game.kind is CROWD else again,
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


def guide_to(rules: Variant) -> list[str]:
    guide = [rules.goal_in_words(), *rules.rules_in_words()]
    if rules.redeals:
        guide.append(
            _("Once seen, the stock shows in a row below. Play a bright card straight from there.")
        )
    return guide


def standing_of(table: TableView) -> str:
    game, extra = table.game, table.extra
    level = (game.kind.name, extra.level.label) if isinstance(extra, Attempt) else ()
    return joined(" · ", (*level, wording.standing_of(game, extra)))


def honours_of(table: TableView) -> Iterator[str]:
    """Say what a finished game has earned its player."""
    game, extra = table.game, table.extra
    yield from wording.award_lines(table)
    if aside := game.rules.aside(game.seen):
        yield aside
    if table.par:
        yield wording.par_of(table.par)
    if isinstance(extra, Attempt) and (streak := extra.streak.current) > 1 and not game.practice:
        yield "🔥 " + _("{count} in a row", count=streak)
    placed = extra.placings.results if isinstance(extra, ChallengeBoard) else ()
    alike = [each.id for each in placed if each.live]
    if game.kind is CHALLENGE and game.id in alike:
        place = alike.index(game.id) + 1
        yield "🏆 " + _("You are #{place} on this deal at the live table.", place=place)
