"""Looking back at a finished game: its review and its replay."""

from functools import partial
from typing import NamedTuple

from bot.errors import Refusal
from bot.game import Game, Request, Setting, Status
from bot.services.dealer import require_unsealed
from bot.services.jobs import review_game
from bot.services.limits import Limits
from bot.services.workers import Workers
from bot.storage import history
from bot.storage.database import Database
from engine.deals import Deal, opening
from engine.moves import Line
from engine.play import apply_line
from engine.position import Position, seen_by_player
from engine.rules import Rules
from engine.solver.review import Review
from engine.solver.search import Verdict
from engine.words import describe_move
from render.marks import Mark, MarkKind
from render.replay import replay_gif
from render.table import Frame, proposed

REVIEW_SECONDS = 15
REPLAY_SECONDS = 10


class Report(NamedTuple):
    text: str
    frame: Frame


class Hindsight:
    def __init__(self, database: Database, workers: Workers, limits: Limits) -> None:
        self._database = database
        self._workers = workers
        self._limits = limits

    async def replay(self, game: Game, request: Request, max_bytes: int) -> bytes:
        deal, played = await self._history(game, request, "The replay")
        job = partial(replay_gif, game.rules, opening(game.rules, deal.deck), played, max_bytes)
        return await self._workers.run(job, REPLAY_SECONDS)

    async def review(self, game: Game, request: Request) -> Report:
        deal, played = await self._history(game, request, "The review")
        if game.status is Status.WON:
            text = "This deal could be won, and it was. No move that stands lost it."
            return Report(text, Frame(game.rules, game.seen))
        search = partial(review_game, game.rules, deal, played, REVIEW_SECONDS)
        review = await self._workers.run(search, REVIEW_SECONDS)
        start = opening(game.rules, deal.deck)
        position = apply_line(game.rules, start, played[: review.alive_until or 0])
        text, marks = _findings(game.rules, position, played, review)
        four_colour = Setting.FOUR_COLOUR in game.settings
        return Report(text, Frame(game.rules, seen_by_player(position), marks, None, four_colour))

    async def _history(self, game: Game, request: Request, what: str) -> tuple[Deal, Line]:
        if game.is_open:
            raise Refusal(f"{what} is for finished games, and this one is still open.")
        require_unsealed(game, request.at, what)
        self._limits.searches.spend(request.user_id, request.at)
        deal = await history.deal_of(self._database, game)
        return deal, await history.moves_of(self._database, game.id)


def _findings(
    rules: Rules, position: Position, played: Line, review: Review
) -> tuple[str, tuple[Mark, ...]]:
    proven = review.after is Verdict.UNWINNABLE
    if review.alive_until is None:
        if proven:
            return "This deal could not be won, whatever you played.", ()
        return "I could not tell in time whether this deal can be won.", ()
    better = describe_move(rules, position, review.rescue[0])
    marks = proposed(review.rescue[0])
    if review.final is Verdict.WINNABLE:
        return f"This deal could be won, even where you stopped. The way on: **{better}**.", marks
    mistake = played[review.alive_until]
    move = f"Move {review.alive_until + 1}, **{describe_move(rules, position, mistake)}**,"
    if proven:
        if mistake.source != review.rescue[0].source:
            marks += (Mark(MarkKind.REFUSED, mistake.source, mistake.size),)
        return (
            f"This deal could be won. {move} lost it. **{better}** would have kept it alive.",
            marks,
        )
    return (
        f"This deal could be won, but I could not tell which move lost it. {move} is the first "
        f"after which I found no win. **{better}** was sure to keep it alive."
    ), marks
