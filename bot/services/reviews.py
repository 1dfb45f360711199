"""Looking back at a finished game: its review and its replay. Whoever may see it may ask."""

from functools import partial
from typing import NamedTuple

from bot.errors import Refusal
from bot.model.game import Game
from bot.model.preferences import Preference
from bot.model.request import GameRef, Request
from bot.model.terms import Status
from bot.services import gate
from bot.services.gate import Needs
from bot.services.lifecycle import require_unsealed
from bot.services.limits import Limits
from bot.storage import history, players
from bot.storage.database import Database
from bot.workers.jobs import review_game
from bot.workers.pool import Workers
from engine.deals import Deal
from engine.message import Say, _, joined
from engine.moves import Line
from engine.play import apply_line, positions_along
from engine.position import Position, seen_by_player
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


class _Past(NamedTuple):
    game: Game
    deal: Deal
    played: Line
    numbers: list[int]
    """The number that the table gave each move."""
    four_colour: bool
    """The asker's choice."""

    @property
    def start(self) -> Position:
        return self.deal.start(self.game.rules)


class Reviews:
    def __init__(self, database: Database, workers: Workers, limits: Limits) -> None:
        self._database = database
        self._workers = workers
        self._limits = limits

    async def replay(
        self, game: GameRef, request: Request, max_bytes: int, *, say: Say = str
    ) -> bytes:
        return await self.film(await self._seen(game, request), request, max_bytes, say)

    async def film(self, game: Game, request: Request, max_bytes: int, say: Say) -> bytes:
        """The replay of a game that the asker is known to have the right to see."""
        past = await self._past(game, request, _("The replay"))
        job = partial(
            replay_gif,
            *(game.rules, past.start, past.played, max_bytes),
            four_colour=past.four_colour,
            say=say,
            numbers=past.numbers,
        )
        return await self._workers.run(job, REPLAY_SECONDS)

    async def transcript(self, game: GameRef, request: Request) -> str:
        """The replay in words, a move a line."""
        past = await self._past(await self._seen(game, request), request, _("The replay"))
        rules = past.game.rules
        along = positions_along(rules, past.start, past.played)
        steps = zip(past.numbers, past.played, along, strict=False)
        return joined("\n", (f"{n}. " + describe_move(rules, at, move) for n, move, at in steps))

    async def review(self, game: GameRef, request: Request) -> Report:
        past = await self._past(await self._seen(game, request), request, _("The review"))
        rules = past.game.rules
        if past.game.status is Status.WON:
            text = _("This deal could be won, and it was. No move that stands lost it.")
            return Report(text, Frame(rules, past.game.seen, four_colour=past.four_colour))
        search = partial(review_game, rules, past.deal, past.played, REVIEW_SECONDS)
        review = await self._workers.run(search, REVIEW_SECONDS)
        position = apply_line(rules, past.start, past.played[: review.alive_until or 0])
        findings, marks = _findings(past, position, review)
        frame = Frame(rules, seen_by_player(position), marks, None, past.four_colour)
        return Report(findings, frame)

    async def _seen(self, game: GameRef, request: Request) -> Game:
        return await gate.admit(self._database, request, game, Needs.SIGHT)

    async def _past(self, game: Game, request: Request, what: str) -> _Past:
        if game.is_open:
            raise Refusal(_("{what} is for finished games, and this one is still open.", what=what))
        require_unsealed(game, request.at, what)
        self._limits.searches.spend(request.user_id, request.at)
        return _Past(
            game,
            await history.deal_of(self._database, game),
            await history.moves_of(self._database, game.id),
            await history.numbers_of(self._database, game.id),
            Preference.FOUR_COLOUR in await players.settings_of(self._database, request.user_id),
        )


def _findings(past: _Past, position: Position, review: Review) -> tuple[str, tuple[Mark, ...]]:
    rules, proven = past.game.rules, review.after is Verdict.UNWINNABLE
    if review.alive_until is None:
        if proven:
            return _("This deal could not be won, whatever you played."), ()
        return _("I could not tell in time whether this deal can be won."), ()
    better, marks = describe_move(rules, position, review.rescue[0]), proposed(review.rescue[0])
    if review.final is Verdict.WINNABLE:
        words = _(
            "This deal could be won, even where you stopped. The way on: **{move}**.", move=better
        )
        return words, marks
    mistake = past.played[review.alive_until]
    facts = {
        "number": past.numbers[review.alive_until],
        "move": describe_move(rules, position, mistake),
        "better": better,
    }
    if not proven:
        return _(
            "This deal could be won, but I could not tell which move lost it. Move {number}, "
            "**{move}**, is the first after which I found no win. "
            "**{better}** was sure to keep it alive.",
            **facts,
        ), marks
    if mistake.source != review.rescue[0].source:
        marks += (Mark(MarkKind.REFUSED, mistake.source, mistake.size),)
    return _(
        "This deal could be won. Move {number}, **{move}**, lost it. "
        "**{better}** would have kept it alive.",
        **facts,
    ), marks
