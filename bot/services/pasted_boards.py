"""A pasted board comes with the coach, so it must not be a copy of a deal that still counts."""

import asyncio
from collections.abc import Iterable
from itertools import pairwise

from bot.errors import Refusal
from bot.model.clock import DAY, first_id
from bot.model.request import Request
from bot.storage import games, history
from bot.storage.database import Reader
from engine.cards import UNSEEN
from engine.message import _
from engine.position import Position, seen_by_player
from engine.variant import Variant

LONGEST_SEAL = 3 * DAY
TELLTALE = 8
"""An unrelated board shares about one placement with a deal, and this many once in a million."""
NEARLY_ALL = 0.75
"""Two games in mid-play share many builds by chance, so more than `TELLTALE` must match."""


async def require_fair(reader: Reader, request: Request, rules: Variant, board: Position) -> None:
    """A few moves made on paper leave most cards where they lay, so a near copy is one too."""
    pasted, since = _placements(board), first_id(request.at - LONGEST_SEAL)
    sealed = await history.sealed_decks(reader, rules, since, request.at)
    if await asyncio.to_thread(_comes_from, pasted, map(rules.opening, sealed)):
        raise Refusal(
            _("That board is from a contest that is still being played. Paste it afterwards.")
        )
    for game in await games.open_games(reader, request.user_id):
        if game.rules is rules and game.scores_at(request.at):
            start, now = (await history.deal_of(reader, game)).start(rules), _placements(game.seen)
            is_near_copy = len(pasted & now) >= max(TELLTALE, NEARLY_ALL * len(now))
            if is_near_copy or _comes_from(pasted, [start]):
                raise Refusal(
                    _(
                        "That board is from an open game of yours that counts. "
                        "End that game first, or ask its own coach."
                    )
                )


def _comes_from(pasted: set[tuple[int, int]], starts: Iterable[Position]) -> bool:
    """Only the cards that a deal shows are compared, so that a refusal gives none away."""
    return any(len(pasted & _placements(seen_by_player(start))) >= TELLTALE for start in starts)


def _placements(position: Position) -> set[tuple[int, int]]:
    """Pair each card with the one that it lies on or, if it lies alone, with its place."""
    return {
        pair
        for place, pile in enumerate(position.columns, 1)
        for pair in pairwise((-place, *pile) if len(pile) == 1 else pile)
        if UNSEEN not in pair
    }
