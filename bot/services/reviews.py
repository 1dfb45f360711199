"""Whoever may see a finished game may ask for its review and its replay."""

from functools import partial

from bot.errors import Refusal
from bot.model.game import Game
from bot.model.request import GameRef, Request
from bot.model.terms import Preference, Status
from bot.services import gate
from bot.services.gate import Needs
from bot.services.lifecycle import require_unsealed
from bot.services.limits import Limits
from bot.services.review_of_loss import loss_report
from bot.services.review_of_win import win_report
from bot.services.review_reports import PastGame, Report
from bot.storage import history, members, pars
from bot.storage.database import Database
from bot.workers.jobs import review_lost_game, review_won_game
from bot.workers.pool import Workers
from engine.families import solver_for
from engine.message import Say, _, joined
from engine.play import positions_along
from engine.words import describe_move
from render.replay import replay_gif

REVIEW_SECONDS = 2.4
REPLAY_SECONDS = 10
POST_FILM_BYTES = 4 * 2**20
"""Everyone who scrolls past a post loads its film."""


class Reviews:
    def __init__(self, database: Database, workers: Workers, limits: Limits) -> None:
        self._database, self._workers, self._limits = database, workers, limits

    async def film(self, game: Game, request: Request, max_bytes: int, say: Say) -> bytes:
        """Draw the replay of a game that the asker is known to have the right to see."""
        return await self._film(await self._past(game, request, _("The replay")), max_bytes, say)

    async def film_for_post(self, game: Game, say: Say) -> bytes:
        return await self._film(await self._read(game, four_colour=False), POST_FILM_BYTES, say)

    async def _film(self, past: PastGame, max_bytes: int, say: Say) -> bytes:
        job = partial(
            replay_gif,
            past.game.rules,
            past.start,
            past.played,
            max_bytes,
            four_colour=past.four_colour,
            say=say,
            numbers=past.numbers,
            unit=past.game.unit,
        )
        return await self._workers.run(job, REPLAY_SECONDS)

    async def transcript(self, game: Game, request: Request) -> str:
        past = await self._past(game, request, _("The replay"))
        rules = past.game.rules
        along = positions_along(rules, past.start, past.played)
        steps = zip(past.numbers, past.played, along, strict=False)
        return joined("\n", (f"{n}. " + describe_move(rules, at, move) for n, move, at in steps))

    async def review(self, game: GameRef, request: Request) -> Report:
        seen = await gate.admit(self._database, request, game, Needs.SIGHT)
        past = await self._past(seen, request, _("The review"))
        won = past.game.status is Status.WON
        return await (self._review_win(past) if won else self._review_loss(past))

    async def _review_loss(self, past: PastGame) -> Report:
        search = partial(review_lost_game, past.game.rules, past.deal, past.presses, REVIEW_SECONDS)
        review, blame = await self._workers.run(search, REVIEW_SECONDS)
        if review.rescue:  # Play from here then starts with the coach's line in hand.
            line = past.played[: review.alive_until] + review.rescue
            await history.set_solution(self._database, past.game.id, line)
        return loss_report(past, review, blame)

    async def _review_win(self, past: PastGame) -> Report:
        game, known = past.game, await pars.of(self._database, past.game)
        solver = solver_for(game.rules, in_plays=game.by_plays)
        par = known.moves if known else None
        search = partial(review_won_game, solver, past.deal, par, past.played, REVIEW_SECONDS)
        found = await self._workers.run(search, REVIEW_SECONDS)
        async with self._database.transaction() as transaction:
            await history.set_solution(transaction, game.id, found.best)
            if par and solver.length(found.best) < par:
                await pars.lower_to(transaction, game, solver.length(found.best))
        return win_report(past, par, found)

    async def _past(self, game: Game, request: Request, what: str) -> PastGame:
        if game.is_open:
            raise Refusal(_("{what} is for finished games, and this one is still open.", what=what))
        require_unsealed(game, request.at, what)
        self._limits.searches.spend(request)
        settings = await members.preferences_of(self._database, request.user_id)
        return await self._read(game, four_colour=Preference.FOUR_COLOUR in settings)

    async def _read(self, game: Game, *, four_colour: bool) -> PastGame:
        return PastGame(
            game,
            await history.deal_of(self._database, game),
            await history.clicks_of(self._database, game.id),
            await history.numbers_of(self._database, game),
            four_colour,
        )
