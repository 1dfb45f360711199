"""A finished race or duel, replayed side by side."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.errors import Refusal
from bot.model.contests import RaceState, Stage
from bot.model.game import Game
from bot.storage import history
from bot.storage.database import Database
from bot.workers.pool import Workers
from engine.message import Say, _
from engine.moves import Line
from render.replay import MAX_RACERS, race_gif

FILM_SECONDS = 20
FILM_BYTES = 4 * 2**20
"""Everyone who scrolls past the result loads it."""


class RaceFilms:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database, self._workers = database, workers

    async def of_race(self, state: RaceState, say: Say) -> bytes:
        if state.race.stage is not Stage.OVER:
            raise Refusal(_("Only a finished race with a card scored has a replay."))
        return await self.side_by_side(state.games, state.names, say)

    async def side_by_side(
        self, games: Sequence[Game], names: Mapping[int, str], say: Say
    ) -> bytes:
        """The leading games' moves, as far as the end of their contest."""
        if not (placed := [game for game in games if game.result.is_placed][:MAX_RACERS]):
            raise Refusal(_("Only a finished race with a card scored has a replay."))
        rules = placed[0].rules
        start = (await history.deal_of(self._database, placed[0])).start(rules)
        runs = [
            (names.get(game.player_id, ""), await self._line_until(game, game.sealed_until))
            for game in placed
        ]
        job = partial(race_gif, rules, start, runs, FILM_BYTES, say=say)
        return await self._workers.run(job, FILM_SECONDS)

    async def _line_until(self, game: Game, end: int) -> Line:
        clicks = await history.timeline_of(self._database, game.id)
        return tuple(move for click in clicks if (click.at or 0) <= end for move in click.line)
