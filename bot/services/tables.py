"""This service gathers all that a table shows."""

from functools import lru_cache, partial

from bot.model.game import Game, view_of
from bot.model.kinds import Help
from bot.model.offers import offers_at
from bot.model.scene import Panel
from bot.model.view import Extra, Options, TableView
from bot.services.contest import Contests
from bot.services.leaderboards import awards_of, time_to_beat
from bot.services.servers import Servers
from bot.storage import members, pars, spectators
from bot.storage.database import Database
from bot.workers.renderer import Renderer
from engine.assists import ranked_moves, standouts
from engine.forced import Impasse, impasse
from engine.position import Seen
from engine.variant import Variant

SUGGESTIONS_SHOWN = 3
PEOPLE_SHOWN = 3
"""So many of each suggestion's voters are named, and so many of those who cheered."""
CREW_SHOWN = 20


@lru_cache(maxsize=256)
def _impasse(rules: Variant, seen: Seen) -> Impasse | None:
    """Proving a game stuck can be slow, and a stuck table is redrawn often."""
    return impasse(rules, seen)


class Tables:
    def __init__(
        self,
        database: Database,
        renderer: Renderer,
        contests: Contests,
        servers: Servers,
        *,
        has_live_table: bool,
    ) -> None:
        self._database, self._renderer, self._contests = database, renderer, contests
        self._servers, self._has_live_table = servers, has_live_table

    async def view(self, game: Game, now: int, extra: Extra | None = None) -> TableView:
        """A contest that has just read its `extra` passes it in, to save reading it again."""
        database, shown = self._database, view_of(game, now)
        suggestions, cheerers, crew = [], [], []
        if game.is_open and game.votes and game.takes_suggestions:
            votes = (await spectators.suggestions(database, game))[:SUGGESTIONS_SHOWN]
            suggestions = [vote._replace(voters=vote.voters[:PEOPLE_SHOWN]) for vote in votes]
        if game.cheers:
            cheerers = await spectators.latest_cheerers(database, game.id, PEOPLE_SHOWN)
        may_credit_guests = game.practice and not game.is_open
        if game.has_guests or game.scene.panel is Panel.CO_OP or may_credit_guests:
            crew = await spectators.crew_of(database, game.id)
        people = {*cheerers, *(voter for vote in suggestions for voter in vote.voters)}
        if crew:
            people |= {game.player_id, game.mover_id or 0, *(m.user_id for m in crew[:CREW_SHOWN])}
        options = await self.options(game.rules, game.seen) if game.is_open else Options()
        if game.kind.help is Help.SOLVER:  # The solver's verdict on each move says more.
            options = options._replace(impasse=None, can_finish=False)
        if not shown.is_guided:
            options = options.unmarked()
        has_live_table = self._has_live_table and game.allows_live
        today = (await self._servers.settings(game.guild_id)).timetable.day_at(now)
        table = TableView(
            game=shown,
            options=options,
            offers=offers_at(shown, options, live_table=has_live_table),
            suggestions=suggestions,
            cheerers=cheerers,
            crew=crew,
            names=await members.names_of(database, game.shown_in or game.guild_id, people),
            awards=await awards_of(database, game) if game.is_ranked_win else None,
            par=None if game.is_open else await pars.of(database, game),
            extra=extra or Extra(),
            time_to_beat=await time_to_beat(database, shown, today),
        )
        return await self._contests.of(game).dress(table, game)

    async def impasse(self, rules: Variant, seen: Seen) -> Impasse | None:
        if rules.plainly_progresses(seen):
            return None
        return await self._renderer.in_thread(partial(_impasse, rules, seen))

    async def is_stuck(self, rules: Variant, seen: Seen) -> bool:
        return Options(impasse=await self.impasse(rules, seen)).stuck

    async def options(self, rules: Variant, seen: Seen) -> Options:
        options = Options(
            moves=ranked_moves(rules, seen),
            impasse=await self.impasse(rules, seen),
            can_finish=rules.finishing_line(seen) is not None,
            stock_plays=rules.stock_plays(seen),
            standouts=standouts(rules, seen),
        )
        return options.unmarked() if options.stuck else options
