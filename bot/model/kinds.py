"""A kind of game is a policy. The core asks the policy, and never tests for a kind."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Seal(NamedTuple):
    """Others play the same deal, so its code, coach, review and replay wait for the end."""

    ended: str
    """This says why a game that goes on past the end is practice."""
    refusal: Callable[[str], str]
    """This is given the name of what must wait."""
    lifts_early_with: int | None = None
    """It lifts before its time once the contest has this many games, and all have ended."""
    hides_results: bool = False
    """Until it lifts, stats leave the game out."""


class Help(Enum):
    NONE = auto()
    SEEN_CARDS = auto()
    SOLVER = auto()
    """Hint gives the winning move, so it is only for practice."""


@dataclass(frozen=True, eq=False)
class Kind:
    """Declaring a kind adds it to `KINDS`. The defaults are those of a contest."""

    key: str
    """Storage knows it by this name."""
    name: str

    is_contest: bool = True
    """It counts on its own contest's board, and not on the solo boards."""
    in_stats: bool = True
    has_medals: bool = False
    """Its first three wins are kept as medals once it is over."""

    private: bool = True
    """Only its player may see it. If not, the player chooses."""
    seal: Seal | None = None
    face_up: bool = False
    """Its player sees the cards that would usually be hidden."""

    guides: bool = False
    """Its useful moves may be marked as such."""
    help: Help = Help.SEEN_CARDS
    guesses_taps: bool = True
    """A tap on a card that could go to several places picks one of them."""
    live_table: bool = True
    """Moves are quicker to make there. A contest may still forbid it for its own games."""

    def __post_init__(self) -> None:
        KINDS[self.key] = self

    def __str__(self) -> str:
        return self.key


KINDS: dict[str, Kind] = {}
SOLO = Kind("solo", "", is_contest=False, private=False, guides=True)
