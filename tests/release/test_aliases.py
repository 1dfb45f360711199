"""A program written against the release's names still runs."""

from bot.game import Request, Scene, Seats, Setting
from bot.services.hub import Services

from bot.storage import audience, deal_pool, players
from bot.storage.schema import opened
from bot.storage.standings import Measure, Period
from engine.games import KLONDIKE
from engine.moves import DRAW
from tests.support.rigged import KLONDIKE_EASY


async def test_a_game_is_played_through_the_released_names(sqlite_url):
    ann, rules = Request(1, 2, 3, 4, 1_800_000_000_000), KLONDIKE[1]
    async with opened(sqlite_url) as database:
        services = Services(database)
        async with database.transaction() as transaction:
            await deal_pool.add(transaction, rules, KLONDIKE_EASY)
        await services.shelf.set_settings(ann.user_id, Setting.FOUR_COLOUR)
        game = await services.dealer.new_game(ann, rules)
        await services.play.note_message(game, 4, 5)
        await services.company.suggest(game, ann._replace(user_id=9), DRAW)
        assert [each[:2] for each in await audience.suggestions(database, game)] == [(DRAW, 1)]
        assert (await services.tables.hint(game)).note.startswith("Hint: ")
        game = await services.play.show(game, Scene("Hello"))
        assert (await services.play.load(game.id)).scene.note == "Hello"
        game = await services.company.set_seats(game, Seats.NOBODY)
        for move in KLONDIKE_EASY.solution:
            game = await services.play.move(game, ann, move)

        table = await services.tables.lay(game)
        assert table.png.startswith(b"\x89PNG")
        assert table.honours == (True, True, 1)
        page = await services.boards.leaderboard(ann, rules, Measure.MOVES, Period.ALL, None)
        assert [row.score for row in page.rows] == [76]
        assert (await services.boards.profile(ann, ann.user_id)).win_streak == (1, 1)
        assert await players.outcomes_of(database, ann.user_id) == [("klondike-1", 0)]
        assert await players.bests_before(database, game) == (None, None)
        await services.boards.set_struck(game, True)
        assert await services.boards.results_of(3, ann.user_id, struck=True)
        assert await services.studio.off_loop(lambda: 7) == 7
        await services.studio.close()
