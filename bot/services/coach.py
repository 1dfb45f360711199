"""The coach sees hidden cards, and says whether a game can still be won."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.errors import Refusal, Stale, StorageUnavailable
from bot.model.choice import facts_of_choice, first_press
from bot.model.game import Game
from bot.model.kinds import Help
from bot.model.request import GameRef, Request
from bot.model.scene import Event, Note, Panel, Scene
from bot.model.terms import Aids, Practice
from bot.services import gate, lifecycle
from bot.services.gate import Needs
from bot.services.lifecycle import aided
from bot.services.limits import Limits
from bot.storage import history
from bot.storage.database import Database, Write
from bot.workers.jobs import review_game
from bot.workers.pool import Workers
from engine.message import _
from engine.moves import Line
from engine.play import apply_line
from engine.search.stepwise import Verdict
from engine.solver.review import Review, last_on_line
from render.marks import proposed_line

COACH_SECONDS = 8
FOLLOW_SECONDS = 1.2
"""Advice that comes unasked, with the answer to a move, may take this long."""
ASK_ABOVE = 1
"""Go back asks first if it would take back more moves than this."""


class Coach:
    def __init__(self, database: Database, workers: Workers, limits: Limits) -> None:
        self._database, self._workers, self._limits = database, workers, limits

    async def advise(self, game: GameRef, request: Request) -> Game:
        """Nothing changes, and the game stays ranked, unless there is something to say."""
        asked = await self._admit(game, request)
        if asked.scene.contests_own:  # Advice would take the place of what the contest has to say.
            return asked
        return await self._advise(asked, request, Needs.PLAYER)

    async def follow(self, game: Game, request: Request) -> Game:
        """Advise after a move in a coached game. The move stands even if no advice comes."""
        with suppress(Refusal, Stale, StorageUnavailable):
            return await self._advise(game, request, Needs.SEAT, unasked=True)
        return game

    async def go_back(self, game: GameRef, request: Request) -> Game:
        """Ask first, which costs nothing, unless the coach has offered a short way back."""
        async with gate.acting(self._database, request, game, Needs.PLAYER) as stored:
            lifecycle.require_unsealed(stored, request.at, _("The coach"))
            if stored.scene.rewind_to is None or stored.scene.rewind_size > ASK_ABOVE:
                asking = replace(stored, scene=stored.scene._replace(panel=Panel.CONFIRM_REWIND))
                return await lifecycle.commit(self._database, stored, asking)
        return await self.rewind(game, request)

    async def rewind(self, game: GameRef, request: Request) -> Game:
        asked = await self._admit(game, request)
        after = await self.take_back(asked, request, coaching=True)
        return after if after.revision == asked.revision else await self.follow(after, request)

    async def take_back(self, asked: Game, request: Request, *, coaching: bool) -> Game:
        """Go back to the last position known to be winnable, as Undos that Redo can reverse.

        The game is coached from then on, or else aided. With no such position, the table says so.
        """
        clicks = await history.clicks_of(self._database, asked.id)
        target, keep_line = asked.scene.rewind_to, None
        if target is None:
            review = await self._search(asked, request, clicks)
            target, keep_line = review.alive_until, _keeping_line(asked, clicks, review)
        async with gate.acting(self._database, request, asked, Needs.PLAYER) as stored:
            if target is None:
                told = replace(stored, scene=_advice(stored, review, clicks))
                return await lifecycle.commit(self._database, stored, told)
            kept = _whole_clicks(clicks, target)
            start = (await history.deal_of(self._database, stored)).start(stored.rules)
            position = apply_line(stored.rules, start, sum(kept, ()))
            rewound = lifecycle.taken_back(stored, request, position, len(clicks) - len(kept))
            note = Note(Event.REWOUND, number=stored.cost_of(sum(clicks[len(kept) :], ())))
            rewound = replace(rewound, scene=Scene(note))
            if coaching:
                rewound = _coached(rewound, proven=True)
            else:  # Even a game from before aids were counted must not pass for unaided now.
                rewound = aided(replace(rewound, aids=rewound.aids or Aids()), Aids(rewinds=1))
            return await lifecycle.commit(self._database, stored, rewound, keep_line)

    async def _admit(self, game: GameRef, request: Request) -> Game:
        asked = await gate.admit(self._database, request, game, Needs.PLAYER)
        lifecycle.require_unsealed(asked, request.at, _("The coach"))
        if asked.kind.help is Help.SOLVER and not asked.practice:
            raise Refusal(_("There are no hints on a first try. Make your best guess."))
        return asked

    async def _advise(
        self, asked: Game, request: Request, needs: Needs, *, unasked: bool = False
    ) -> Game:
        clicks = await history.clicks_of(self._database, asked.id)
        review = await self._search(asked, request, clicks, unasked=unasked)
        async with gate.acting(self._database, request, asked, needs) as stored:
            advised = replace(stored, scene=_advice(stored, review, clicks))
            # Where the solver gives the hints, each is asked for, so the coach does not stay.
            if _is_news(stored, review) and stored.kind.help is not Help.SOLVER:
                advised = _coached(advised, proven=review.alive_until is not None)
            keep_line = _keeping_line(asked, clicks, review)
            return await lifecycle.commit(self._database, stored, advised, keep_line)

    async def _search(
        self, game: Game, request: Request, clicks: list[Line], *, unasked: bool = False
    ) -> Review:
        deal, played = await history.deal_of(self._database, game), sum(clicks, ())
        index, rest = last_on_line(game.rules, deal, [game.position])
        if index == 0:
            return Review(Verdict.WINNABLE, len(played), rest)
        (self._limits.advice if unasked else self._limits.searches).spend(request)
        seconds = FOLLOW_SECONDS if unasked else COACH_SECONDS
        search = partial(review_game, game.rules, deal, played, seconds)
        return await self._workers.run(search, seconds)


def _keeping_line(game: Game, clicks: list[Line], review: Review) -> Write | None:
    """Save the win that a search found, so that following it needs no further search."""
    if review.alive_until is None:
        return None
    solution = sum(clicks, ())[: review.alive_until] + review.rescue
    return lambda transaction: history.set_solution(transaction, game.id, solution)


def _is_news(game: Game, review: Review) -> bool:
    """That a proven deal was winnable at its start is no more than its table says."""
    if review.final is not Verdict.UNKNOWN:
        return True
    return review.alive_until is not None and (review.alive_until > 0 or not game.proven)


def _coached(game: Game, *, proven: bool) -> Game:
    """Becoming practice is a new revision, so that no click in flight can save over it."""
    return replace(
        game,
        revision=game.revision if game.coached else game.revision + 1,
        coached=True,
        practice=game.practice or Practice.COACHED,
        proven=game.proven or proven,
    )


def _whole_clicks(clicks: list[Line], moves: int) -> list[Line]:
    """Return the first clicks, as many as fit in so many moves."""
    for count, click in enumerate(clicks):
        if (moves := moves - len(click)) < 0:
            return clicks[:count]
    return clicks


def _advice(game: Game, review: Review, clicks: list[Line]) -> Scene:
    rules, seen = game.rules, game.seen
    if review.final is Verdict.WINNABLE:
        choice, line = first_press(rules, seen, review.rescue)
        note = Note(Event.COACH_WINNABLE, facts_of_choice(rules, seen, choice))
        if isinstance(last := game.scene.note, Note) and not last.undone:
            went_back = last.number if last.event is Event.REWOUND else 0
            note = note.with_forced_steps_of(last)._replace(number=went_back)
        return Scene(note, proposed_line(rules, seen, line), advice=choice)
    event = Event.COACH_LOST if review.final is Verdict.UNWINNABLE else Event.COACH_UNSURE
    if review.alive_until is not None:
        size = sum(map(len, clicks[len(_whole_clicks(clicks, review.alive_until)) :]))
        return Scene(Note(event, number=size), rewind_to=review.alive_until, rewind_size=size)
    return Scene(Note(Event.COACH_DEAD_DEAL if review.after is Verdict.UNWINNABLE else event))
