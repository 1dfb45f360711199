"""A lesson is a coached game, so the coach marks each step and finds the way on after any other."""

from dataclasses import replace
from functools import partial

from bot.contests.lesson.library import SEARCH_SECONDS, kept_lesson, search_for_lesson
from bot.contests.lesson.model import LESSON, Teaching
from bot.errors import Refusal
from bot.model.choice import line_of
from bot.model.game import Game
from bot.model.request import Request
from bot.model.terms import Practice
from bot.model.view import TableView
from bot.services import lifecycle
from bot.services.coach import Coach
from bot.services.contest import Contest
from bot.services.limits import Limits
from bot.services.turn import Turn
from bot.storage import games, history
from bot.storage.database import Database
from bot.workers.pool import Workers
from engine.assists import pressed
from engine.deals import Deal
from engine.lesson import tip_for
from engine.message import _
from engine.moves import Line
from engine.position import Position
from engine.teacher import Tip
from engine.variant import Variant


class _TurnByHand(Turn):
    def _forced(self, position: Position) -> Line:
        """Autoplay would make the very moves that are being taught."""
        return ()


class Lessons(Contest):
    kinds = (LESSON,)

    def __init__(self, database: Database, searches: Workers, limits: Limits, coach: Coach) -> None:
        super().__init__(database)
        self._searches, self._limits, self._coach = searches, limits, coach
        self._deals: dict[Variant, Deal] = {}

    def turn(self, game: Game, request: Request) -> Turn:
        return _TurnByHand(self._database, game, request)

    async def dress(self, table: TableView, game: Game) -> TableView:
        if table.options.can_finish:  # Finish for me is then the one blue button.
            scene = game.scene._replace(advice=None, marks=())
            return table._replace(game=replace(table.game, scene=scene))
        return table._replace(extra=Teaching(await self._tip(game)))

    async def is_newcomer(self, user_id: int) -> bool:
        return not await games.has_moved(self._database, user_id)

    async def begin(self, request: Request, rules: Variant) -> Game:
        """Start a game's lesson, in place of any other that the member has had."""
        self._limits.new_games.spend(request)
        deal = await self._deal_for(rules)
        game = lifecycle.fresh_game(request, rules, deal, LESSON)
        game = replace(game, coached=True, practice=Practice.COACHED)
        async with self._database.transaction() as transaction:
            await games.delete_kind(transaction, request.user_id, LESSON)
            game = await lifecycle.store_new_game(transaction, request, game, deal)
        return await self._coach.follow(game, request)

    async def _deal_for(self, rules: Variant) -> Deal:
        """A game that has no kept cards is searched, once for each process."""
        if rules not in self._deals:
            search = partial(search_for_lesson, rules)
            lesson = kept_lesson(rules) or await self._searches.run(search, SEARCH_SECONDS)
            if lesson is None:
                raise Refusal(_("No lesson turned up in time. Try again in a moment."))
            self._deals[rules] = lesson.deal
        return self._deals[rules]

    async def _tip(self, game: Game) -> Tip | None:
        rules, advice = game.rules, game.scene.advice
        if not (advice and (line := line_of(rules, game.seen, advice))):
            return None
        start = (await history.deal_of(self._database, game)).start(rules)
        made = await history.clicks_of(self._database, game.id)
        press = line if line[1:] else pressed(rules, game.position, line[0])
        return tip_for(rules, start, made[: game.depth], press)
