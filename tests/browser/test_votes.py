"""The page shows every vote, whatever else it has to say."""

from playwright.async_api import expect

from tests.support.live import Member

STILL = {"reduced_motion": "reduce"}
ALL_CAN_BE_READ = """[...document.querySelectorAll("#votes button")].every((vote) => {
    const { left, right } = vote.getBoundingClientRect();
    return left >= 0 && right <= innerWidth
        && vote.scrollWidth <= vote.clientWidth && vote.scrollHeight <= vote.clientHeight;
})"""


async def test_the_channels_table_shows_each_vote_and_ends_with_the_next_deal(bot, discord, phone):
    ann = Member(discord, 1)
    ann.table = await ann.command("crowd", game="freecell")
    screen = await (await phone(**STILL)).open(await ann.link())
    bob, cat, dan = (Member(discord, user_id).at(ann.table) for user_id in (2, 3, 4))
    await expect(screen.button("Undo")).to_be_visible()
    await expect(screen.button("Hint")).to_be_hidden()
    await bob.press("Give up")
    await cat.press("menu", "t2>c1")
    await dan.press("menu", "t3>c1")
    await screen.drag("t1", "c1")
    await expect(screen['#votes [aria-pressed="true"]']).to_contain_text("5♧")
    await screen.drag("t2", "t3")
    await expect(screen["#headline"]).to_contain_text("can't go on")
    await expect(screen["#votes button"]).to_have_count(4)
    for width, height in ((320, 568), (664, 340), (390, 664)):
        await screen.page.set_viewport_size({"width": width, "height": height})
        await screen.until(f"innerWidth == {width} && {ALL_CAN_BE_READ}")

    await screen["#resign"].tap()
    await expect(screen.button("Give up · 2 votes")).to_have_attribute("aria-pressed", "true")
    await cat.press("Give up")  # It takes most of the round's four votes.
    await screen.button("Next deal").tap(timeout=90_000)
    await expect(screen["#ending"]).to_be_hidden()
    await screen.reaches(0)


async def test_a_vote_shows_beside_a_hint(bot, discord, phone):
    ann = await Member(discord, 1).deal(game="freecell", deal="1")
    screen = await (await phone(**STILL)).open(await ann.link())
    await screen.button("Hint").tap()
    await expect(screen["#headline"]).to_contain_text("Hint")
    await Member(discord, 2).at(ann.table).press("menu", "t2>c1")
    await expect(screen["#votes button"]).to_be_visible()
    await expect(screen["#headline"]).to_contain_text("Hint")
