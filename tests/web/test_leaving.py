"""A player gives a game up, and goes on to another with those who watch."""

from bot.contests.puzzle.model import PUZZLE
from bot.services.limits import MAX_OPEN_GAMES
from engine.games import FREECELL, KLONDIKE
from engine.moves import DRAW
from tests.support.winning import request_of
from web.viewer import MOVED


async def open_games(live):
    return await live.services.players.open_games(live.ann.id)


async def deal(page, variant, **details):
    assert await page.order("new", variant=variant, **details) is None
    assert (await page.until("closed"))["code"] == MOVED
    return await page.connect()


async def test_only_the_player_can_give_up(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    player, watcher = [await live.sit(table, who) for who in (live.ann, live.bob)]
    assert "Only the player" in await watcher.order("quit")
    assert await player.order("quit") is None
    assert player.table["state"] == (await table.game()).status == "given-up"
    assert (await watcher.sees(state="given-up"))["ending"]


async def test_with_ten_games_open_the_player_picks_one_to_give_up(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    page, request = await live.sit(table), request_of(live, live.ann)
    await page.move(DRAW)
    for _ in range(MAX_OPEN_GAMES - 1):
        live.env.backend.advance_clock(60)
        request = request_of(live, live.ann)
        game = await live.services.dealer.from_code(request, KLONDIKE[1], "1", private=True)
        await live.services.play.move(game, request, DRAW)
    assert "Give one up" in await page.order("new", variant=FREECELL.key)
    listed = page.latest["done"]["openGames"]
    assert len(listed) == len(await open_games(live)) == MAX_OPEN_GAMES

    assert "Klondike" in listed[3].pop("words")
    await deal(page, FREECELL.key, giveUp=listed[3])
    assert page.latest["hello"]["title"] == "FreeCell"
    kept = {each["game"] for each in listed} - {listed[3]["game"]}
    assert {str(game.id) for game in await open_games(live)} == {*kept, page.table["id"]}


async def test_three_orders_for_a_new_game_make_one(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    page = await live.sit(table)
    for _ in range(3):
        await page.socket.send_json(page.draft("new", variant=FREECELL.key))
    await page.until("closed")
    assert sorted(game.rules.game for game in await open_games(live)) == ["freecell", "klondike"]


async def test_a_watcher_is_told_of_private_games_and_sees_the_next_public_one(any_live):
    live = any_live
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    player, watcher = [await live.sit(table, who) for who in (live.ann, live.bob)]
    assert (player.table["private"], player.latest["hello"]["canBePublic"]) == (False, True)
    await deal(player, PUZZLE.key, public=True)
    await watcher.until("closed")
    for variant in (FREECELL.key, KLONDIKE[3].key):
        assert player.table["private"]
        assert player.latest["audience"]["count"] == 0
        watcher.frames.clear()
        await watcher.connect()
        assert "ann is playing out of sight" in watcher.latest["away"]["reason"]
        assert len(watcher.frames) == 1
        await deal(player, variant, public=variant == KLONDIKE[3].key)
    assert not player.table["private"]
    assert (await watcher.connect()).table["id"] == player.table["id"]


async def test_open_pages_follow_a_restart_in_chat(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    pages, old = [await live.sit(table, who) for who in (live.ann, live.bob)], await table.game()
    await table.press("Draw", "More", "Restart", "Restart")
    [again] = await open_games(live)
    assert again.id != old.id
    for page in pages:
        await page.until("closed")
        assert (await page.connect()).table["id"] == str(again.id)
