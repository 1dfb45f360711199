"""Hint sees only what the player has seen."""

from dataclasses import replace
from functools import partial

from bot.model.choice import choice_of, facts_of_choice
from bot.model.game import Game
from bot.model.kinds import Help
from bot.model.request import GameRef, Request
from bot.model.scene import Event, Note, Scene
from bot.model.terms import Aids
from bot.model.view import Offer
from bot.services import gate, lifecycle
from bot.services.coach import Coach
from bot.services.gate import Needs
from bot.services.tables import Tables
from bot.storage.database import Database
from bot.workers.pool import Workers
from engine.advice import Advice
from engine.families import advise
from render.marks import proposed_line

HINT_SECONDS = 3


class Hints:
    def __init__(self, database: Database, workers: Workers, coach: Coach, tables: Tables) -> None:
        self._tables = tables
        self._database, self._workers, self._coach = database, workers, coach

    async def give(self, game: GameRef, request: Request) -> Game:
        """The revision stays, so no button goes stale. The same hint twice counts once."""
        asked = await gate.admit(self._database, request, game, Needs.SEAT)
        is_offered = Offer.HINT in (await self._tables.view(asked, request.at)).offers
        if asked.kind.help is Help.SOLVER and (is_offered or not asked.practice):
            return await self._coach.advise(game, request)
        if not is_offered:
            return asked  # Its table says already that the game is stuck, or sure to be won.
        advice = await self._workers.run(partial(advise, asked.rules, asked.seen), HINT_SECONDS)
        async with gate.acting(self._database, request, game, Needs.SEAT) as stored:
            hinted = replace(stored, scene=hinted_scene(stored, advice))
            if advice and hinted.scene.note != stored.scene.note:
                hinted = lifecycle.aided(hinted, Aids(hints=1))
            return await lifecycle.commit(self._database, stored, hinted)


def hinted_scene(game: Game, advice: Advice | None) -> Scene:
    if advice is None:
        return game.scene.replaced_by(Note(Event.NO_HINT))
    rules, seen = game.rules, game.seen
    choice = choice_of(rules, seen, advice.line)
    note = Note(Event.HINT, facts_of_choice(rules, seen, choice), pile=advice.pile, why=advice.why)
    scene = game.scene.replaced_by(note, proposed_line(rules, seen, advice.line))
    return scene._replace(advice=choice)
