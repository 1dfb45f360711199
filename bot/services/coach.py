"""The coach, who sees hidden cards and says whether a game can still be won."""

from dataclasses import replace
from functools import partial
from itertools import takewhile

from bot.game import Game, Practice, Request, Scene
from bot.services.dealer import require_unsealed
from bot.services.jobs import review_game
from bot.services.limits import Limits
from bot.services.play import moved_on
from bot.services.workers import Workers
from bot.storage import games, history
from bot.storage.database import Database
from engine.deals import opening
from engine.moves import DRAW
from engine.play import apply_line
from engine.solver.review import Review, last_on_line
from engine.solver.search import Verdict
from engine.words import counted, describe_move
from render.table import proposed

COACH_SECONDS = 8


class Coach:
    def __init__(self, database: Database, workers: Workers, limits: Limits) -> None:
        self._database = database
        self._workers = workers
        self._limits = limits

    async def advise(self, game: Game, request: Request) -> Game:
        """Nothing changes, and the game stays ranked, unless there is an answer to show."""
        require_unsealed(game, request.at, "The coach")
        deal = await history.deal_of(self._database, game)
        played = await history.moves_of(self._database, game.id)
        index, rest = last_on_line(game.rules, deal, [game.position])
        if index == 0:
            review = Review(Verdict.WINNABLE, len(played), rest)
        else:
            self._limits.searches.spend(request.user_id, request.at)
            search = partial(review_game, game.rules, deal, played, COACH_SECONDS)
            review = await self._workers.run(search, COACH_SECONDS)
        coached = replace(
            game,
            # Becoming practice is a new revision, so that no click in flight can save over it.
            revision=game.revision + (not game.coached),
            votes=game.votes * game.coached,
            coached=True,
            practice=game.practice or Practice.COACHED,
            proven=game.proven or review.alive_until is not None,
            scene=_advice(game, review, len(played)),
        )
        async with self._database.transaction() as transaction:
            await games.save(transaction, coached, game.revision)
            if review.alive_until is not None:
                solution = played[: review.alive_until] + review.rescue
                await history.set_solution(transaction, game.id, solution)
        return coached

    async def rewind(self, game: Game, request: Request) -> Game:
        """Go back to where the coach offered to. Like Undo, it leaves the count and clock alone."""
        if (target := game.scene.rewind_to) is None:
            return game
        depth, position = 0, opening(game.rules, (await history.deal_of(self._database, game)).deck)
        for click in await history.clicks_of(self._database, game.id):
            if (target := target - len(click)) < 0:
                break
            depth, position = depth + 1, apply_line(game.rules, position, click)
        scene = Scene("Back where the game can still be won. Ask the coach for the next move.")
        rewound = replace(moved_on(game, request), position=position, depth=depth, scene=scene)
        async with self._database.transaction() as transaction:
            await games.save(transaction, rewound, game.revision)
            await history.cut(transaction, game.id, depth)
        return rewound


def _advice(game: Game, review: Review, played: int) -> Scene:
    if review.final is Verdict.WINNABLE:
        move = review.rescue[0]
        words = describe_move(game.rules, game.seen, move)
        draws = sum(1 for _ in takewhile(DRAW.__eq__, review.rescue))
        words += f" (press Draw {draws} times)" * (draws > 1)
        return Scene(f"Coach: this game can still be won. Next: {words}", proposed(move))
    lost = review.final is Verdict.UNWINNABLE
    verdict = (
        "this game can't be won from here" if lost else "I couldn't tell in time if this can be won"
    )
    if review.alive_until is not None:
        ago = counted(played - review.alive_until, "move")
        return Scene(f"Coach: {verdict}. It was winnable {ago} ago.", rewind_to=review.alive_until)
    if review.after is Verdict.UNWINNABLE:
        return Scene("Coach: this deal could never be won. It is nothing that you did.")
    return Scene(f"Coach: {verdict}, and I found no earlier win either.")
