"""At the channel's table, a drag on the page is a vote."""

from datetime import timedelta

from engine.games import FREECELL, KLONDIKE
from tests.bot.test_crowd import crowd_table


async def test_a_drag_is_a_vote_and_the_tally_moves_as_you_watch(live):
    table = await crowd_table(live)
    anns, bobs = await live.sit(table), await live.sit(table, live.bob)
    assert (anns.table["role"], anns.table["takesVotes"]) == ("watcher", True)
    assert "Only the player" in await anns.order("move", move="t2>t3")
    assert await anns.order("vote", move="t2>t3") is None
    await bobs.until(lambda frame: frame["type"] == "table" and frame["votes"])
    assert bobs.table["votes"][0]["words"] == "7♥ to column 3 · 1 vote"

    await table.by(live.cat).press("Give up")
    for page, own in ((anns, [True, False]), (bobs, [False, False])):
        await page.until(lambda frame: len(frame.get("votes", ())) == 2)
        votes = {vote["name"]: vote["mine"] for vote in page.table["votes"]}
        assert votes == dict(zip(("7♥ to column 3", "Give up"), own, strict=True))
    await live.env.advance_time(25)
    await bobs.until(lambda frame: frame["type"] == "table" and frame["count"] > 0)
    assert (bobs.table["status"][0], bobs.table["votes"]) == ("7♥ to column 3", [])


async def test_undo_and_giving_up_are_votes_at_the_channels_table_and_at_no_other(live):
    table = await crowd_table(live)
    await live.stock(KLONDIKE[1])
    anns, bobs = await live.sit(table), await live.sit(table, live.bob)
    assert "isn't legal" in await anns.order("vote", move="undo")
    for move in ("t2>t3", "undo", "quit"):
        revision = anns.table["revision"]
        for page in (anns, bobs):
            assert await page.order("vote", move=move) is None
        await live.env.advance_time(25)
        for page in (anns, bobs):
            await page.sees(revision=revision + 1)
        assert anns.table["canUndo"] == (move == "t2>t3")
    assert anns.table["state"] == "given-up"

    channel = live.bot.get_channel(live.channel.id)
    await (await channel.guild.fetch_member(live.bob.id)).timeout(timedelta(days=1))
    assert "can't post for you" in await bobs.order("new", variant="next-deal")
    assert await anns.order("new", variant="next-deal") is None
    for page in (anns, bobs):
        await page.until("closed")
        assert (await page.connect()).table["state"] == "open"
    assert "don't understand" in await anns.order("new", variant="next-deal")
    await live.skip(60)
    assert str((await live.last_post().game()).id) == anns.table["id"] == bobs.table["id"]

    watcher = await live.sit(await live.slash(live.ann, "new"), live.bob)
    assert "isn't legal" in await watcher.order("vote", move="quit")


async def test_drags_of_one_card_to_different_cells_count_together(live):
    await live.stock(FREECELL)
    table = await live.slash(live.ann, "crowd", game="freecell")
    await table.by(live.cat).choose("t2>c1")
    for who, move in ((live.ann, "t1>c2"), (live.bob, "t1>c3")):
        live.env.backend.advance_clock(1)
        assert await (await live.sit(table, who)).order("vote", move=move) is None
    await live.env.advance_time(25)
    assert "5♧ to cell B" in table.text
