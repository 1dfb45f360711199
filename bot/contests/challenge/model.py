"""A challenge is named by the id of the win that set it, and its board is under that table."""

from dataclasses import dataclass

from bot.model.counting import Placings
from bot.model.kinds import Kind
from bot.model.terms import Status
from bot.model.view import Extra, GameFacts
from engine.message import _

CHALLENGE = Kind("challenge", _("Challenge"))
CHALLENGE_ROWS = 5


def sets_challenge(game: GameFacts) -> bool:
    is_public_solo = not (game.kind.is_contest or game.private)
    return game.status is Status.WON and is_public_solo and not game.struck


@dataclass(frozen=True)
class ChallengeBoard(Extra):
    placings: Placings
