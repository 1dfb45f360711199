"""A scene is what a table shows besides its cards. It is saved, so any redraw shows the same."""

from collections.abc import Mapping
from enum import StrEnum
from itertools import takewhile
from types import MappingProxyType
from typing import Any, NamedTuple

from bot.model.choice import Choice
from engine.advice import Why
from engine.cards import Cards
from engine.moves import DRAW, UPCARD, Area, Line, Move, Pile
from engine.piles import moved_card
from engine.play import apply_line, positions_along
from engine.position import Position
from engine.variant import Variant
from engine.words import MoveFacts, facts_of
from render.marks import Mark


class Panel(StrEnum):
    PLAY = "play"
    MORE = "more"
    CO_OP = "co-op"
    CONFIRM_COACH = "coach"
    CONFIRM_RESTART = "restart"
    CONFIRM_GIVE_UP = "give-up"
    CONFIRM_REWIND = "rewind"
    CONFIRM_REVIEW = "review"


class Event(StrEnum):
    """One of these last happened at a table. The values are stored."""

    MOVED = "moved"
    DREW = "drew"
    SKIPPED = "skipped"
    TURNED_WASTE = "turned"
    DEALT_ROW = "dealt"
    FINISHED = "finished"
    AUTOPLAY_ON = "autoplay"

    STRANDED = "stranded"
    ILLEGAL = "illegal"
    OUT_OF_REACH = "out-of-reach"
    CANNOT_FINISH = "cannot-finish"
    NOTHING_TO_UNDO = "no-undo"
    NOTHING_TO_REDO = "no-redo"
    MOVE_LIMIT = "move-limit"
    NOT_SUGGESTED = "not-suggested"

    HINT = "hint"
    NO_HINT = "no-hint"
    COACH_WINNABLE = "coach-winnable"
    COACH_LOST = "coach-lost"
    COACH_UNSURE = "coach-unsure"
    COACH_DEAD_DEAL = "coach-dead-deal"
    REWOUND = "rewound"

    FIRST_GAME = "first-game"
    RANDOM_DEAL = "random-deal"
    DROPPED_UNTOUCHED = "dropped-untouched"
    DROPPED_DEAD_END = "dropped-dead-end"
    BANKED_WIN = "banked-win"
    PRIVATE_HERE = "private-here"
    TOO_MANY_TABLES = "too-many-tables"
    SEATS_CHANGED = "seats"


_PLAYS = (Event.MOVED, Event.DREW, Event.SKIPPED, Event.TURNED_WASTE, Event.DEALT_ROW)


class Note(NamedTuple):
    event: Event
    moved: MoveFacts | None = None
    cards: Cards = b""
    sent_home: Cards = b""
    turned_up: Cards = b""
    shifted: Cards = b""
    """The forced steps after a press sent these three sets home, drew them, or moved them."""
    number: int = 0
    """This is a count of moves or draws, or a channel's id."""
    pile: Pile | None = None
    tried: Move | None = None
    why: Why | None = None
    variant: str = ""
    """The event befell another game, of this variant."""
    undone: bool = False
    redone: bool = False

    def with_forced_steps_of(self, other: "Note") -> "Note":
        return self._replace(
            sent_home=other.sent_home, turned_up=other.turned_up, shifted=other.shifted
        )


class Scene(NamedTuple):
    note: Note | str = ""
    """It is text only in a game that an earlier version saved."""
    marks: tuple[Mark, ...] = ()
    panel: Panel = Panel.PLAY
    menu_page: int = 0
    rewind_to: int | None = None
    """The coach offers to go back to the position after this many moves."""
    advice: Choice | None = None
    """Hint or the coach has marked this. A press on its pile plays it."""
    rewind_size: int = 0
    """Going back would take back so many moves."""
    contests_own: Mapping[str, Any] = MappingProxyType({})
    """A contest may keep JSON of its own here, under names that the scene does not use."""

    @property
    def coach_sees_no_win(self) -> bool:
        events = Event.COACH_LOST, Event.COACH_UNSURE, Event.COACH_DEAD_DEAL
        return isinstance(self.note, Note) and self.note.event in events

    @property
    def advises_skip(self) -> bool:
        return self.advice == DRAW and isinstance(self.note, Note) and self.note.why is Why.SKIP

    @property
    def shows_a_move(self) -> bool:
        """The note tells of the last press, and is no advice, refusal or news."""
        return isinstance(self.note, Note) and self.note.event in _PLAYS

    def replaced_by(self, note: Note, marks: tuple[Mark, ...] = ()) -> "Scene":
        """Put another note on the same position, where the coach's offer to go back holds."""
        return Scene(note, marks, rewind_to=self.rewind_to, rewind_size=self.rewind_size)


def note_of(rules: Variant, position: Position, line: Line) -> Note:
    """Describe what a click does: its draws, and then its first card move if it has one."""
    draws, before = len(list(takewhile(DRAW.__eq__, line))), position
    position = apply_line(rules, position, line[:draws])
    if draws < len(line):
        return Note(Event.MOVED, facts_of(rules, position, line[draws]), number=draws)
    if not rules.draw:
        return Note(Event.DEALT_ROW)
    if rules.folds_draws:
        along = list(positions_along(rules, before, line))[1:]
        shown = b"".join(_drawn_card(rules, each) for each in along)
        return Note(Event.DREW, cards=shown, number=draws)
    if draws > 1:
        return skip_note(rules, before, draws)
    return Note(Event.DREW, cards=position.waste[-1:]) if before.stock else Note(Event.TURNED_WASTE)


def skip_note(rules: Variant, position: Position, draws: int) -> Note:
    waste = apply_line(rules, position, (DRAW,) * draws).waste
    went_by = waste[-1:] if rules.redeals else waste[len(position.waste) :]
    return Note(Event.SKIPPED, cards=went_by, number=draws)


def with_forced_steps(note: Note, rules: Variant, position: Position, forced: Line) -> Note:
    """Add to a press's note the cards that went by in the forced steps from `position`."""
    for move in forced:
        before, position = position, rules.advance(position, move)
        if move == DRAW:
            dealt = before.stock[: len(before.stock) - len(position.stock)]
            drawn = _drawn_card(rules, position) if rules.draw else dealt
            note = note._replace(turned_up=note.turned_up + drawn)
        elif rules.places or move.target.area is Area.FOUNDATION:
            cards = (moved_card(rules, before, move._replace(source=p)) for p in rules.lifts(move))
            note = note._replace(sent_home=note.sent_home + bytes(cards))
        else:
            note = note._replace(shifted=note.shifted + bytes([moved_card(rules, before, move)]))
    return note


def _drawn_card(rules: Variant, position: Position) -> Cards:
    return position.upcard if UPCARD in rules.piles else position.waste[-1:]
