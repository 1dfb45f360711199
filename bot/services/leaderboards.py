"""This service reads a server's leaderboards, and what a win has earned on them."""

from bot.errors import Refusal
from bot.model.boards import Board, BoardPage, Measure, Period
from bot.model.counting import Counts, in_whole_seconds
from bot.model.game import Game
from bot.model.request import Request
from bot.model.view import Awards, GameView
from bot.storage import games, members, results, servers, standings
from bot.storage.database import Database, Reader
from engine.games import VARIANTS
from engine.message import _
from engine.variant import Variant

PAGE_SIZE = 10


class Leaderboards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def leaderboard(
        self,
        request: Request,
        rules: Variant | None,
        measure: Measure | None,
        period: Period | None,
        season: int | None,
        page: int = 0,
        *,
        live: bool = False,
        unaided: bool = False,
    ) -> BoardPage:
        """What is left open is chosen so that the board has results, if any has.

        That is this week before all time, so that a newcomer can reach the top; the asker's last
        game before any other; and times before cards home.
        """
        database, guild_id = self._database, request.guild_id
        if guild_id is None:
            raise Refusal(_("Leaderboards belong to servers. `/solitaire stats` works anywhere."))
        server = await servers.load(database, guild_id)
        seasons, today = server.season, server.timetable.day_at(request.at)
        if season and season > seasons:
            raise Refusal(
                _(
                    "There is no season {season} yet: this server is in season {current}.",
                    season=season,
                    current=seasons,
                )
            )
        first = rules or await games.last_variant(database, request.user_id)
        periods = [period] if period else [Period.ALL] if season else [Period.WEEK, Period.ALL]
        measures = [(measure, live)] if measure else _FALLBACKS[: 2 if unaided else None]
        for each in periods:
            asked = Board(guild_id, season or seasons, first, Measure.TIME, each, today)
            views = [asked.by(m, live=is_live, unaided=unaided) for m, is_live in measures]
            if found := await self._with_results(views, any_game=rules is None):
                break
        board = found[0] if found else views[0]
        every_view = [asked.by(m, live=is_live, unaided=unaided) for m, is_live in _FALLBACKS]
        filled = await self._with_results(every_view, any_game=True)

        pages = max(1, -(-await standings.size(database, board) // PAGE_SIZE))
        page = min(max(page, 0), pages - 1)
        rows = await standings.page(database, board, page * PAGE_SIZE, PAGE_SIZE)
        return BoardPage(
            board,
            page,
            pages,
            rows,
            await standings.standing_of(database, board, request.user_id),
            seasons,
            names=await members.names_of(database, guild_id, [row.player_id for row in rows]),
            played=tuple(dict.fromkeys(each.rules for each in filled)),
            has_live_times=any(each.live for each in filled),
        )

    async def recount_old_rows(self) -> None:
        await standings.recount_untiered(self._database)

    async def _with_results(self, views: list[Board], *, any_game: bool) -> list[Board]:
        others = VARIANTS.values() if any_game else ()
        boards = [*views, *(view._replace(rules=each) for view in views for each in others)]
        return await standings.with_results(self._database, boards)


_FALLBACKS = ((Measure.TIME, False), (Measure.TIME, True), (Measure.CARDS, False))


async def awards_of(reader: Reader, won: Game) -> Awards:
    earlier = [
        (each.result.live, in_whole_seconds(time), moves)
        for each in await results.ranked_wins_of(reader, won.player_id, won.rules)
        if each.result.is_aided == won.is_aided
        for game_id, time, moves, at in zip(*each[1:], strict=True)
        if game_id != won.id and at <= won.peak.at
    ]
    return Awards(
        best_time=all(won.time_at_peak < time for live, time, _ in earlier if live == won.live),
        fewest_moves=all(won.peak.moves < moves for _live, _time, moves in earlier),
        place=await standings.place_of(reader, won.id),
    )


async def time_to_beat(reader: Reader, game: GameView, today: int) -> int | None:
    if not (game.is_open and game.guild_id and game.counts_as is Counts.RANKED):
        return None
    board = Board(
        game.guild_id, game.season, game.rules, Measure.TIME, Period.WEEK, today, game.live
    )
    return next((leader.score for leader in await standings.page(reader, board, 0, 1)), None)
