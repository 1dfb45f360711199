"""What a table shows, and which message shows it."""

from dataclasses import replace
from functools import lru_cache, partial

from bot.model.crowd import Motion
from bot.model.game import Game
from bot.model.offers import offers_at
from bot.model.puzzles import Attempt, streak_after
from bot.model.scene import Panel
from bot.model.view import GameView, Offer, Options, Suggestion, TableView, view_of
from bot.services import challenges
from bot.services.crowds import view_of_crowd
from bot.services.leaderboards import awards_of
from bot.storage import coop, games, names, pars, puzzles, spectators
from bot.storage.database import Database
from bot.workers.renderer import Renderer
from engine.assists import ranked_moves
from engine.position import Seen
from engine.variant import Variant

SUGGESTIONS_SHOWN = 3
PEOPLE_SHOWN = 3
"""Of each suggestion's voters, and of those who cheered."""
CREW_SHOWN = 20


@lru_cache(maxsize=256)
def _is_stuck(rules: Variant, seen: Seen) -> bool:
    """Proving a game stuck can be slow, and a stuck table is redrawn often."""
    return rules.is_stuck(seen)


class Tables:
    def __init__(
        self, database: Database, renderer: Renderer, *, has_live_table: bool = False
    ) -> None:
        self._database, self._renderer = database, renderer
        self._has_live_table = has_live_table

    async def view(self, game: Game, now: int) -> TableView:
        database, shown = self._database, view_of(game, now)
        if game.kind.is_judged:
            return await self._puzzle_view(game, shown)
        suggestions, cheerers, crew = [], [], []
        crowd = await view_of_crowd(database, game) if game.kind.by_vote else None
        if game.is_open and game.votes and game.takes_suggestions:
            votes = (await spectators.suggestions(database, game))[:SUGGESTIONS_SHOWN]
            suggestions = [vote._replace(voters=vote.voters[:PEOPLE_SHOWN]) for vote in votes]
        if game.cheers:
            cheerers = await spectators.latest_cheerers(database, game.id, PEOPLE_SHOWN)
        if (
            game.has_guests
            or game.scene.panel is Panel.CO_OP
            or (game.practice and not game.is_open)
        ):
            crew = await coop.crew_of(database, game.id)
        people = {*cheerers, *(voter for vote in suggestions for voter in vote.voters)}
        if crowd:
            suggestions = [
                Suggestion(ballot, len(voters))
                for ballot, voters in crowd.tallies
                if not isinstance(ballot, Motion)
            ][:SUGGESTIONS_SHOWN]
            people |= {tally.voters[0] for tally in crowd.tallies[:1]}
            people |= {vote.user_id for vote in crowd.carriers}
        if crew:
            people |= {game.player_id, game.mover_id or 0, *(m.user_id for m in crew[:CREW_SHOWN])}
        options = await self.options(game.rules, shown.seen) if game.is_open else Options()
        if not shown.is_guided:
            options = options.unmarked()
        return TableView(
            game=shown,
            options=options,
            offers=self._offers(game, shown, options),
            suggestions=suggestions,
            cheerers=cheerers,
            crew=crew,
            crowd=crowd,
            names=await names.of(database, game.shown_in or game.guild_id, people),
            awards=None if game.is_open else await awards_of(database, game),
            challenge=None if game.is_open else await challenges.board_of(database, game),
            par=None if game.is_open else await pars.of(database, game),
        )

    async def options(self, rules: Variant, seen: Seen) -> Options:
        stuck = not rules.plainly_progresses(seen) and await self._renderer.in_thread(
            partial(_is_stuck, rules, seen)
        )
        moves = [(move, useful and not stuck) for move, useful in ranked_moves(rules, seen)]
        can_finish = rules.finishing_line(seen) is not None
        return Options(moves, stuck, can_finish, rules.stock_plays(seen))

    async def note_message(
        self, game: Game, channel_id: int, message_id: int | None, shown_in: int | None = None
    ) -> Game:
        """Say which message is a game's live one, and in which server others can see it."""
        async with self._database.transaction() as transaction:
            await games.note_message(transaction, game.id, channel_id, message_id, shown_in)
        return replace(game, channel_id=channel_id, message_id=message_id, shown_in=shown_in)

    async def _puzzle_view(self, game: Game, shown: GameView) -> TableView:
        rules, seen, options = game.rules, shown.seen, Options()
        if game.is_open and not game.scene.trap:
            plays = rules.stock_plays(seen)
            options = Options(ranked_moves(rules, seen), stock_plays=plays).unmarked()
        attempt = Attempt(
            await puzzles.level_of(self._database, game.contest_id or 0),
            streak_after(await puzzles.results_of(self._database, game.player_id)),
            await puzzles.length_of(self._database, game.contest_id or 0),
        )
        return TableView(shown, options, self._offers(game, shown, options), attempt=attempt)

    def _offers(self, game: Game, shown: GameView, options: Options) -> Offer:
        return offers_at(shown, options, live_table=self._has_live_table and game.allows_live)
