"""The page runs in Chromium, against the real process."""

import signal

from playwright.async_api import expect

from bot.contests.puzzle import store as puzzles
from bot.model.terms import Preference
from bot.storage import games, members
from bot.storage.schema import opened
from engine.games import GAME_NAMES, KLONDIKE, find_rules
from engine.moves import DRAW
from tests.engine.test_puzzles import obvious_tap
from tests.support.live import Member, eventually
from tests.support.process import audit
from tests.support.samples import winning_deal

LINE = winning_deal(KLONDIKE[3]).solution
STILL = {"reduced_motion": "reduce"}

FACES = """() => [...document.querySelectorAll(".card")]
    .map((card) => [card.dataset.pile, card.dataset.index, card.dataset.art])
    .sort()"""
ALL_ON_THE_FELT = """[...document.querySelectorAll(".card, .mini, .place")].every((card) => {
    const [box, edge] = [card.getBoundingClientRect(), felt.getBoundingClientRect()];
    return !card.checkVisibility() || box.left >= edge.left && box.right <= edge.right + 1
        && box.top >= edge.top && box.bottom <= edge.bottom + 1;
})"""


async def test_klondike_is_won_by_dragging_while_another_watches(bot, discord, phone):
    ann = await Member(discord, 1).deal(draw=3)
    player = await (await phone(**STILL)).open(await ann.link())
    watcher = await (await phone(**STILL)).open(await Member(discord, 2).at(ann.table).link())
    switch = LINE.index(DRAW, 40)

    await player.play(LINE[:switch])
    await eventually(lambda: ann.moves == switch)
    await ann.press("Draw")
    for screen in (player, watcher):
        await screen.reaches(switch + 1)
    assert await watcher.page.evaluate(FACES) == await player.page.evaluate(FACES)

    await player.play(LINE[switch + 1 : -6])
    await player.page.emulate_media(reduced_motion="no-preference")
    await player.button("Finish for me").dblclick()
    await expect(player["#result"]).to_have_text("You won!")
    assert await player.passed() == {"confetti"}
    await expect(player["#headline"]).to_be_empty()
    await expect(player["#best"]).to_have_text(await player["#clock"].inner_text())
    await expect(watcher["#result"]).to_have_text("player won!")
    await expect(watcher["#ending"]).to_be_visible()
    assert await watcher.page.evaluate("passed") == []
    await eventually(lambda: "You won" in str(ann.table))
    assert await audit(bot.url) == {1: ann.moves}

    await player["#again"].tap()
    for screen in (player, watcher):
        await expect(screen["#moves"]).to_have_text("0")
        await expect(screen["#ending"]).to_be_hidden()


async def test_targets_light_up_a_miss_slides_back_and_a_tap_plays_or_shakes(bot, discord, phone):
    ann = await Member(discord, 1).deal(game="freecell", deal="1")
    screen = await (await phone()).open(await ann.link())
    assert "#" not in screen.page.url
    loaded = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
    assert 50_000 < await screen.page.evaluate(loaded) < 300_000

    home = await screen.point("t1")
    await screen.carry("t1", "t4")
    await expect(screen['[data-mark="target"]']).to_have_count(4)
    assert await screen.point("t1") != home
    await screen.touch("touchEnd")
    assert (await screen.point("t1"), await screen.revision()) == (home, 0)

    await screen.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            this.classList.add(timing.id ?? "animated");
            return animate.call(this, frames, timing);
        };
    }""")
    await screen.tap("t1", 3)
    await expect(screen[".shake"]).to_have_count(3)
    await screen.tap("t1")
    await expect(screen.pile("c1")).to_have_count(1)
    await screen.button("Undo").tap()
    await expect(screen.pile("c1")).to_have_count(0)
    await screen.button("Redo").tap()
    await expect(screen.pile("c1")).to_have_count(1)

    await screen.button("Rules").tap()
    await expect(screen.page.get_by_role("dialog")).to_contain_text("holds any one card")

    await screen.page.reload()
    await screen.dealt()
    await expect(screen.pile("c1")).to_have_count(1)


async def test_a_seen_stock_card_is_played_from_the_row_at_the_foot(bot, discord, phone):
    ann = await Member(discord, 1).deal(draw=3)
    screen = await (await phone(**STILL)).open(await ann.link())
    await screen.play([DRAW] * 8)
    await expect(screen[".mini"]).to_have_count(24)
    ace = screen.button("Ace of clubs, seen stock")

    bot.process.send_signal(signal.SIGSTOP)
    await screen.touch("touchStart", await screen.middle(ace))
    await screen.touch("touchMove", await screen.point("f2"))  # Any foundation will do.
    await screen.touch("touchEnd")
    await expect(screen.pile("f4")).to_have_count(1)
    foreseen = await screen.page.evaluate(FACES)
    bot.process.send_signal(signal.SIGCONT)
    await screen.reaches(9)
    assert await screen.page.evaluate(FACES) == foreseen

    await screen.button("Undo").tap()
    await screen.reaches(10)
    await ace.press("Enter")
    await screen.page.keyboard.press("Enter")
    await expect(screen.pile("f4")).to_have_count(1)
    await expect(screen[".mini"]).to_have_count(23)


async def test_a_puzzle_marks_its_trap_and_leads_to_another(bot, discord, phone):
    ann = Member(discord, 1)
    ann.at(await ann.command("puzzle", private=True))
    async with opened(bot.url) as database:
        [game] = await games.open_games(database, 1)
        losing = obvious_tap(await puzzles.load(database, game.contest_id))
    screen = await (await phone(**STILL)).open(await ann.link())
    await screen.play([losing])
    await expect(screen['[data-mark="trap"]']).to_have_count(1)
    await expect(screen["#headline"]).to_have_text("That move loses.")

    await screen["#new"].tap()
    await screen.button("Puzzle").tap()
    await expect(screen["#standing"]).to_have_text("Puzzle · Easy · First try")
    await expect(screen["[data-mark]"]).to_have_count(0)


async def test_a_move_shows_at_once_and_outlives_a_kill(bot, discord, phone):
    ann = await Member(discord, 1).deal(game="freecell", deal="1")
    screen = await (await phone(**STILL)).open(await ann.link())
    bot.process.send_signal(signal.SIGSTOP)
    await screen.drag("t1", "c1")
    await expect(screen.pile("c1")).to_have_count(1)
    await screen.drag("t2", "c2")
    await bot.stop(signal.SIGKILL)
    await expect(screen["#notice"]).to_have_text("Reconnecting…")
    assert await audit(bot.url) == {1: 0}

    await bot.start()
    await screen.reaches(2)
    assert await audit(bot.url) == {1: 2}


async def test_a_move_whose_answer_was_lost_is_not_played_twice(bot, discord, phone):
    screen, losing = await phone(**STILL), []

    def relay(page):
        server = page.connect_to_server()
        server.on_message(lambda frame: losing or page.send(frame))
        relay.page = page

    await screen.page.route_web_socket("**/api/socket", relay)
    ann = await Member(discord, 1).deal()
    await screen.open(await ann.link())
    losing.append(True)
    await screen.tap("s")
    await eventually(lambda: ann.moves == 1)
    losing.clear()
    await relay.page.close()
    await screen.reaches(1)
    await expect(screen["#headline"]).to_contain_text("Drew")
    assert await audit(bot.url) == {1: 1}


async def test_a_spectator_catches_up_when_the_network_comes_back(bot, discord, phone):
    screen, sockets = await phone(**STILL), []

    def relay(page):
        sockets.append(page)
        server = page.connect_to_server()
        server.on_message(lambda frame: page in sockets and page.send(frame))

    await screen.page.route_web_socket("**/api/socket", relay)
    ann = await Member(discord, 1).deal()
    await screen.open(await Member(discord, 2).at(ann.table).link())
    sockets.clear()
    await ann.press("Draw")
    await screen.page.evaluate("dispatchEvent(new Event('online'))")
    await screen.reaches(1)
    await expect(screen.pile("w")).not_to_have_count(0)


async def test_it_plays_by_keyboard_and_names_its_cards(bot, discord, phone):
    async with opened(bot.url) as database, database.transaction() as transaction:
        await members.set_preferences(transaction, 1, Preference.FOUR_COLOUR)
    ann = await Member(discord, 1).deal(game="freecell", deal="1")
    screen = await phone(1280, 800, has_touch=False, is_mobile=False, **STILL)
    await screen.open(await ann.link())
    await expect(screen['.card[data-art$="-4"]']).to_have_count(52)

    for key in ("Tab", *["ArrowRight"] * 8):
        await screen.page.keyboard.press(key)
    await expect(screen.button("Six of spades, column 1")).to_be_focused()
    for key in ("Enter", "ArrowRight", "Enter"):
        await screen.page.keyboard.press(key)
    await expect(screen.button("Six of spades, cell B")).to_be_focused()
    await expect(screen.page.get_by_role("status")).to_contain_text("6♤ to cell B")
    await screen.page.keyboard.press("z")
    await expect(screen.button("empty, cell B")).to_be_focused()


async def test_a_spectator_votes_by_dragging_and_names_stay_text(bot, discord, phone):
    ann = await Member(discord, 1).deal(game="freecell", deal="1")
    player = await (await phone(**STILL)).open(await ann.link())
    link, name = await Member(discord, 2).at(ann.table).link(), "<b>bob</b> $& {names}"
    async with opened(bot.url) as database, database.transaction() as transaction:
        await transaction.execute("UPDATE live_passes SET name = ? WHERE user_id = 2", name)
    watcher = await (await phone(**STILL)).open(link)
    await expect(player["#watchers"]).to_have_text(f"Watching: {name}")

    await watcher.drag("t1", "c2")
    await watcher.button("Cheer").tap()
    assert await player.passed() == {f"👏 {name}"}
    await expect(watcher.pile("c2")).to_have_count(0)
    await player.button("6♤ to cell B · 1 vote").tap()
    await expect(watcher.pile("c2")).to_have_count(1)

    await watcher.page.goto("about:blank")
    await watcher.open(link)  # Its tab still has the session that this used link began.
    latecomer = await phone()
    await latecomer.page.goto(link)
    await expect(latecomer.page.get_by_role("alert")).to_contain_text("This link has been used")


async def test_every_game_fits_every_screen(bot, discord, phone):
    screen = await (await phone(**STILL)).open(await (await Member(discord, 1).deal()).link())
    for game in reversed(GAME_NAMES):
        rules = find_rules(game)
        await screen["#new"].tap()
        await screen.button(str(rules.title)).tap()
        await expect(screen["#title"]).to_have_text(str(rules.title))
        await screen.play(winning_deal(rules).solution[:4] if rules is not find_rules() else [DRAW])
        for width, height in ((320, 568), (568, 320), (844, 390), (1280, 800), (390, 760)):
            await screen.page.set_viewport_size({"width": width, "height": height})
            await screen.until(f"document.body.clientWidth == {width} && {ALL_ON_THE_FELT}")
