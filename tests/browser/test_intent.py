"""The page plays what the player meant, and nothing else."""

from playwright.async_api import expect

from tests.support.live import Member
from tests.support.process import audit

STILL = {"reduced_motion": "reduce"}
DESKTOP = {"width": 1280, "height": 800, "has_touch": False, "is_mobile": False}


async def double_click(screen, point, pause):
    await screen.page.mouse.click(**point)
    await screen.page.wait_for_timeout(pause)
    await screen.page.mouse.click(**point)


async def test_a_drop_beside_a_legal_pile_goes_back_and_a_double_click_plays_once(
    bot, discord, phone
):
    ann = await Member(discord, 1).deal(game="freecell", deal="1")
    screen = await (await phone(**STILL)).open(await ann.link())
    await screen.drag("t1", "c1")
    await screen.reaches(1)
    taken = await screen.point("c1")
    await screen.touch("touchStart", await screen.point("t2"))
    await screen.touch("touchMove", {**taken, "x": taken["x"] + 9})
    await screen.touch("touchEnd")
    await expect(screen["#headline"]).to_have_text("That cell is taken.")
    assert await audit(bot.url) == {1: 1}

    await double_click(screen, await screen.point("t2"), pause=200)
    await screen.reaches(2)
    await screen.button("Undo").tap()
    await screen.reaches(3)
    await expect(screen.pile("t2")).to_have_count(7)


async def test_a_double_tap_on_a_vote_deals_once(bot, discord, phone):
    ann = await Member(discord, 1).deal(game="spider")
    player = await (await phone(**STILL)).open(await ann.link())
    watcher = await (await phone(**STILL)).open(await Member(discord, 2).at(ann.table).link())
    await watcher.tap("s")
    await double_click(player, await player.middle(player["#votes button"]), pause=0)
    await player.reaches(1)
    await expect(player.pile("s")).to_have_count(40)


async def test_a_move_that_was_lost_while_offline_is_told(bot, discord, phone):
    screen, sockets, online = await phone(**STILL), [], [True]

    def relay(page):
        sockets.append(page)
        server = page.connect_to_server()
        page.on_message(lambda frame: online and server.send(frame))
        server.on_message(lambda frame: online and page.send(frame))

    await screen.page.route_web_socket("**/api/socket", relay)
    ann = await Member(discord, 1).deal(game="freecell", deal="1")
    await screen.open(await ann.link())
    online.clear()
    await screen.drag("t1", "c1")
    await ann.press("menu", "t2>c1")
    online.append(True)
    await sockets[0].close()
    await expect(screen["#headline"]).to_contain_text("while you were offline")


async def test_the_keyboard_walks_the_stock_row_and_returns_to_a_held_card(bot, discord, phone):
    ann = await Member(discord, 1).deal(draw=3)
    screen = await (await phone(**DESKTOP, **STILL)).open(await ann.link())
    keys, row = screen.page.keyboard, screen["#piles .talon button"]
    for revision in range(1, 9):
        await keys.press("d")
        await screen.reaches(revision)
    await row.first.focus()
    for key, place in (("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        await keys.press(key)
        await expect(row.nth(place)).to_be_focused()
    for key, revision in (("Control+z", 9), ("Control+Shift+Z", 10)):
        await keys.press(key)
        await screen.reaches(revision)
    await expect(screen.pile("s")).to_have_count(0)

    bob = await Member(discord, 2).deal(game="freecell", deal="1")
    screen = await (await phone(**DESKTOP, **STILL)).open(await bob.link())
    six = screen.button("Six of spades, column 1")
    await six.press("Enter")
    await expect(screen['[data-mark="picked"]']).to_have_count(1)
    await screen.page.keyboard.press("Escape")
    await expect(six).to_be_focused()
    await expect(screen["[data-mark]"]).to_have_count(0)


async def test_a_private_table_says_so_can_be_given_up_and_leads_to_a_public_one(
    bot, discord, phone
):
    ann = await Member(discord, 1).deal()
    player = await (await phone(**STILL)).open(await ann.link())
    watcher = await (await phone(**STILL)).open(await Member(discord, 2).at(ann.table).link())
    await player["#new"].tap()
    await player.button("Puzzle").tap()
    await expect(player["#private"]).to_be_visible()
    await expect(watcher["#notice"]).to_contain_text("playing out of sight")

    await player["#new"].tap()
    await player.page.get_by_label("Public").check()
    await player.button("FreeCell").tap()
    await expect(watcher["#title"]).to_have_text("FreeCell")
    await expect(player["#private"]).to_be_hidden()

    await player["#new"].tap()
    await player.button("Give up").tap()
    await player.button("Yes, give up").tap()
    await expect(watcher["#ending"]).to_be_visible()


async def test_with_ten_games_open_one_is_given_up_for_the_new_one(bot, discord, phone):
    ann = Member(discord, 1)
    for _ in range(10):
        await (await ann.deal(deal="1", private=True)).press("Draw")
    screen = await (await phone(**STILL)).open(await ann.link())
    await screen["#new"].tap()
    await screen.button("FreeCell").tap()
    await expect(screen["#open-games button"]).to_have_count(10)
    await screen["#open-games button"].first.tap()
    await screen.button("Yes, give up").tap()
    await expect(screen["#title"]).to_have_text("FreeCell")
