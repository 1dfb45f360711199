"""One game is played from the page and from the buttons."""

from dataclasses import replace

from bot.model.terms import Preference
from bot.storage import games
from engine.cards import parse_cards
from engine.games import FREECELL, KLONDIKE, TRIPEAKS
from engine.moves import DRAW
from tests.support.rigged import KLONDIKE_DEAD, KLONDIKE_EASY, rigged, spread_deal
from tests.support.samples import table as table_of
from tests.support.winning import request_of


async def test_a_game_goes_back_and_forth_between_the_page_and_the_buttons(any_live):
    table, line = await any_live.deal(any_live.ann, KLONDIKE[1], KLONDIKE_EASY)
    page = await any_live.sit(table)
    await table.play(line[:1])
    await page.sees(count=1)
    assert not (await table.game()).live

    assert await page.move(line[1]) is None
    assert page.table["piles"]["f1"] == [0]
    assert (await table.game()).live
    await any_live.catch_up()
    assert "2 moves" in table.text

    await table.play(line[2:3])
    await page.sees(count=3)
    await page.order("undo")
    assert (page.table["piles"]["w"], page.table["canRedo"]) == ([], True)
    await page.order("redo")
    assert page.table["piles"]["w"] == [1]


async def test_hint_finish_and_the_best_time(live):
    table, line = await live.deal(live.ann, KLONDIKE[1], KLONDIKE_EASY)
    page = await live.sit(table)
    await page.order("hint")
    assert page.table["status"][0].startswith("Hint: ")
    assert page.table["hint"]["token"] in {"d", *(move["token"] for move in page.table["moves"])}
    assert page.table["best"] is None

    for move in line:
        if page.table["canFinish"]:
            break
        live.env.backend.advance_clock(1)
        await page.move(move)
    await page.order("finish")
    assert page.table["ending"]["result"] == "You won!"
    assert page.table["best"] == (await table.game()).time_at_peak > 0
    assert "#1 here at the live table" in page.table["ending"]["awards"]


async def test_every_play_of_a_seen_stock_card_is_offered(live):
    deal = rigged(KLONDIKE[1], tops="8S 8C 2D 2H 4D 4H 6D", stock="QS 7H")
    table, _ = await live.deal(live.ann, KLONDIKE[1], deal)
    page = await live.sit(table)
    for _ in range(24):
        assert not page.table["talon"]
        await page.move(DRAW)
    assert len(page.table["talon"]) == 24
    plays = [move for move in page.table["moves"] if move["token"].startswith("s7H")]
    assert {(move["from"], move["size"], move["to"]) for move in plays} == {
        ("w", 23, "t1"),
        ("w", 23, "t2"),
    }
    await page.move(plays[1]["token"])
    assert page.table["piles"][plays[1]["to"]][-1] == plays[1]["card"]
    assert page.table["count"] == 24 + 4


async def test_a_dead_end_is_announced(live):
    table, _ = await live.deal(live.ann, KLONDIKE[3], KLONDIKE_DEAD)
    page = await live.sit(table)
    assert not page.table["stuck"]
    for _ in range(9):
        await page.move(DRAW)
    assert page.table["stuck"]
    assert page.table["status"][0] == "No moves left."


async def test_spectators_watch_vote_and_cheer(any_live):
    table, _ = await any_live.deal(any_live.ann, KLONDIKE[1], KLONDIKE_EASY)
    player = await any_live.sit(table)
    bob, cat = [await any_live.sit(table, who) for who in (any_live.bob, any_live.cat)]
    assert set((await bob.sees(count=2, type="audience"))["names"]) == {
        "bob",
        "\u2068猫 @everyone\u2069",
    }
    assert (bob.table["role"], bob.table["standing"]) == ("watcher", "ann · Ranked")

    await bob.order("vote", move="d")
    await cat.order("vote", move="d")
    await cat.order("cheer")
    [vote] = (await player.sees(cheers=1))["votes"]
    assert vote["words"] == "Draw · 2 votes"
    assert "already" in await cat.order("cheer")

    await player.order("take", move=vote["token"])
    assert (await bob.sees(revision=1))["piles"] == player.table["piles"]
    await cat.socket.close()
    assert (await bob.sees(type="audience", count=1))["names"] == ["bob"]


async def test_a_guest_has_a_seat_for_as_long_as_the_table_is_open_to_them(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    guest = await live.sit(table, live.bob)
    await table.press("More", "Co-op", "Open to all")
    await guest.sees(role="guest")
    assert await guest.move(DRAW) is None

    await (await table.press("More")).press("Co-op", "Only me")
    await guest.sees(role="watcher")
    assert "Only the player" in await guest.move(DRAW)
    assert (await table.game()).moves == 1


async def test_a_new_game_takes_the_spectators_along_and_gets_a_message(any_live):
    table, _ = await any_live.deal(any_live.ann, KLONDIKE[1])
    pages = [await any_live.sit(table, who) for who in (any_live.ann, any_live.bob)]
    assert "Only the player" in await pages[1].order("new", variant=FREECELL.key)
    await pages[0].socket.send_json(pages[0].draft("new", variant=FREECELL.key, public=True))
    for page in pages:
        assert (await page.until("closed"))["code"] == 4000
        assert (await page.connect()).latest["hello"]["title"] == "FreeCell"

    await any_live.catch_up()
    posted = any_live.last_post()
    assert (await posted.game()).id == int(pages[0].table["id"])
    assert (await table.game()).is_open
    await pages[0].move("t1>c1")
    await any_live.catch_up()
    assert "1 move" in posted.text


async def test_each_page_has_its_own_colours(live):
    await live.services.players.switch(
        live.bob.id, on=Preference.FOUR_COLOUR, off=~(Preference.FOUR_COLOUR)
    )
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    ann, bob = [await live.sit(table, who) for who in (live.ann, live.bob)]
    assert [page.latest["hello"]["fourColour"] for page in (ann, bob)] == [False, True]


async def test_each_page_speaks_its_owners_language(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1], KLONDIKE_EASY)
    link = await live.services.live.issue_link(await table.game(), request_of(live, live.bob), "de")
    ann, bob = await live.sit(table), await live.client().enter(f"#{link}")
    await ann.move(DRAW)
    await bob.sees(revision=1)
    assert [page.latest["hello"]["words"]["hint"] for page in (ann, bob)] == ["Hint", "Tipp"]
    assert ann.table["status"][0] == "Drew A♤" != bob.table["status"][0]


async def test_with_no_web_settings_there_is_no_button(world):
    table, _ = await world.deal(world.ann, KLONDIKE[1])
    assert "Live table" not in table.buttons
    left_over = f"sol:live:{(await table.game()).id}:0:"
    assert "turned off" in (await world.forge(world.ann, table, left_over)).text


async def test_a_king_from_the_stock_can_go_to_either_space(live):
    position = table_of(
        KLONDIKE[1], "KH", "KD", "KC", "QH", "QD", stock="QC KS QS", home=(11, 11, 11, 11)
    )
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    game = await table.game()
    async with live.database.transaction() as transaction:
        await games.save(transaction, game, replace(game, position=position))
    page = await live.sit(table)
    assert {"sKS>t6", "sKS>t7"} <= {move["token"] for move in page.table["moves"]}
    await page.move("sKS>t7")
    assert (page.table["piles"]["t6"], page.table["piles"]["t7"]) == ([], [12])


async def test_a_long_press_is_sent_step_by_step_once_with_only_the_cards_seen_by_then(live):
    table, _ = await live.deal(
        live.ann, TRIPEAKS, spread_deal("7S 7H 7D 7C 9H 9D 9C 9S KS KH", "QC 5C 5D 8C")
    )
    player, watcher = [await live.sit(table, who) for who in (live.ann, live.bob)]
    assert await player.move(DRAW) is None
    for page in (player, watcher):
        shown = await page.sees(count=3)
        tops = [each["piles"]["w"][-1] for each in (*shown["steps"], shown)]
        assert bytes(tops) == parse_cards("5C 5D 8C")
        assert {card for step in shown["steps"] for card in step["piles"]["s"]} == {None}
    await watcher.order("cheer")
    assert (await player.sees(cheers=1))["steps"] == []
