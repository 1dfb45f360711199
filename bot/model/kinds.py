"""The kinds of game, each as one policy. The core asks a policy, and never tests for a kind."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from engine.message import _


class Seal(NamedTuple):
    """Others play the same deal, so its code, coach, review and replay wait for the end."""

    ended: str
    """Why a game that goes on past the end is practice."""
    refusal: Callable[[str], str]
    """Given the name of what must wait."""
    lifts_early_with: int | None = None
    """It lifts before its time once the contest has this many games, and all have ended."""
    hides_results: bool = False
    """Until it lifts, stats leave the game out."""


@dataclass(frozen=True, eq=False)
class Kind:
    """The defaults are those of a contest."""

    key: str
    """Its name in storage."""
    name: str

    is_contest: bool = True
    """It counts on its own contest's board, and not on the solo boards."""
    in_stats: bool = True
    has_medals: bool = False
    """Its first three wins are kept as medals once it is over."""
    board_under_table: bool = False
    """Its contest is named by a won game's id, and that game's table shows the board."""

    private: bool = True
    """Only its player may see it. If not, the player chooses."""
    seal: Seal | None = None
    by_vote: bool = False
    """It belongs to nobody, and the members' votes play its moves."""

    guides: bool = False
    """Its useful moves may be marked as such."""
    hints: bool = True
    live_table: bool = True
    """Moves are quicker to make there. A contest may still forbid it for its own games."""
    is_judged: bool = False
    """Every card is face up, and the solver judges each move. Its only help is the winning move,
    and that is for practice."""

    def __str__(self) -> str:
        return self.key


SOLO = Kind("solo", "", is_contest=False, private=False, guides=True)
DAILY = Kind(
    "daily",
    _("Daily deal"),
    has_medals=True,
    live_table=False,
    seal=Seal(
        _("the daily is over"),
        lambda what: _(
            "{what} must wait until the daily is over: others play this deal too.", what=what
        ),
    ),
)
RACE = Kind(
    "race",
    _("Race"),
    has_medals=True,
    seal=Seal(
        _("the race is over"),
        lambda what: _(
            "{what} must wait until the race is over: others play this deal too.", what=what
        ),
        lifts_early_with=1,
    ),
)
CHALLENGE = Kind("challenge", _("Challenge"), board_under_table=True)
PUZZLE = Kind("puzzle", _("Puzzle"), in_stats=False, is_judged=True)
DUEL = Kind(
    "duel",
    _("Duel"),
    live_table=False,
    seal=Seal(
        _("the duel is over"),
        lambda what: _(
            "{what} must wait until the duel is over: your rival plays this deal too.", what=what
        ),
        lifts_early_with=2,
        hides_results=True,
    ),
)
CROWD = Kind(
    "crowd", _("The channel's table"), in_stats=False, private=False, by_vote=True, hints=False
)

KINDS = {kind.key: kind for kind in (SOLO, DAILY, RACE, CHALLENGE, PUZZLE, DUEL, CROWD)}
