"""Looking back at a finished game: its review and its replay. Whoever may see it may ask."""

from dataclasses import replace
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
from bot.storage import history, pars, players
from bot.storage.database import Database
from bot.workers.jobs import review_game, review_won_game
from bot.workers.pool import Workers
from engine.deals import Deal
from engine.message import Say, _, joined, plural
from engine.moves import Line, Move
from engine.play import apply_line, positions_along
from engine.position import Position, seen_by_player
from engine.solver.review import Detour, Review
from engine.solver.search import Verdict
from engine.words import counted, describe_move
from render.marks import Mark, MarkKind
from render.replay import replay_gif
from render.table import Frame, proposed

REVIEW_SECONDS = 15
WIN_REVIEW_SECONDS = 3
REPLAY_SECONDS = 10


class Report(NamedTuple):
    text: str
    frame: Frame
    play_from: int | None = None
    """After how many moves the pictured position came, if a lost game could be won from it."""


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
            game.rules,
            past.start,
            past.played,
            max_bytes,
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
            return await self._review_win(past)
        search = partial(review_game, rules, past.deal, past.played, REVIEW_SECONDS)
        review = await self._workers.run(search, REVIEW_SECONDS)
        position = apply_line(rules, past.start, past.played[: review.alive_until or 0])
        findings, marks = _findings(past, position, review)
        frame = Frame(rules, seen_by_player(position), marks, None, past.four_colour)
        if review.alive_until is not None:  # Play from here starts with the line in hand.
            async with self._database.transaction() as transaction:
                line = past.played[: review.alive_until] + review.rescue
                await history.set_solution(transaction, past.game.id, line)
        return Report(findings, frame, review.alive_until)

    async def _review_win(self, past: _Past) -> Report:
        game, par = past.game, await pars.of(self._database, past.game)
        deal = replace(past.deal, par=par and (par.beaten or par.moves))
        search = partial(review_won_game, game.rules, deal, past.played, WIN_REVIEW_SECONDS)
        review = await self._workers.run(search, WIN_REVIEW_SECONDS)
        frame = Frame(game.rules, game.seen, four_colour=past.four_colour)
        if detour := review.detour:
            marks = _marks(detour.played[0], detour.shorter[0] if detour.shorter else None)
            frame = frame._replace(seen=seen_by_player(detour.position), marks=marks)
        ending = _detour(past, detour) if detour else _("I found no detour in this game.")
        findings = _against_par(game.moves, review.par), _undone(game.moves - review.moves), ending
        return Report(joined("\n", findings), frame)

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


def _against_par(moves: int, par: int | None) -> str:
    played = counted(moves, "move")
    if par is None:
        return _("Won in **{moves}**. I found no line to compare it with.", moves=played)
    facts = {"moves": played, "par": par, "count": abs(moves - par)}
    if moves > par:
        return _("Won in **{moves}**, {count} over a par of {par}.", **facts)
    if moves < par:
        return _("Won in **{moves}**, {count} under a par of {par}.", **facts)
    return _("Won in **{moves}**, which is par.", moves=played)


def _undone(count: int) -> str | None:
    words = plural("That counts {n} undone move.", "That counts {n} undone moves.", count)
    return words if count else None


def _detour(past: _Past, detour: Detour) -> str:
    rules, position = past.game.rules, detour.position
    facts = {
        "first": past.numbers[detour.after],
        "last": past.numbers[detour.after + len(detour.played) - 1],
        "move": describe_move(rules, position, detour.played[0]),
        "cost": counted(detour.cost, "move"),
    }
    if not detour.shorter:
        return _(
            "The costliest detour began with move {first}, **{move}**. "
            "By move {last} it had gone in a circle, and cost {cost}.",
            **facts,
        )
    return _(
        "The costliest detour began with move {first}, **{move}**. "
        "**{better}** leads to the same table as move {last} did, and saves {cost}.",
        better=describe_move(rules, position, detour.shorter[0]),
        **facts,
    )


def _marks(played: Move, better: Move | None) -> tuple[Mark, ...]:
    """A cross on what was played, unless the better move starts from the same pile."""
    marks = proposed(better) if better else ()
    if better and better.source == played.source:
        return marks
    return (*marks, Mark(MarkKind.REFUSED, played.source, played.size))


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
        words = _(
            "This deal could be won, but I could not tell which move lost it. Move {number}, "
            "**{move}**, is the first after which I found no win. "
            "**{better}** was sure to keep it alive.",
            **facts,
        )
        return words, marks
    words = _(
        "This deal could be won. Move {number}, **{move}**, lost it. "
        "**{better}** would have kept it alive.",
        **facts,
    )
    return words, _marks(mistake, review.rescue[0])
