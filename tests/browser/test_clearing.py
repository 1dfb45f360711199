"""TriPeaks and Pyramid are played on the page."""

import re

import pytest
from playwright.async_api import expect

from engine.deals import deal_from_code
from engine.games import PYRAMID, TRIPEAKS
from engine.legal import legal_moves
from engine.moves import COLUMNS, DISCARDS, DRAW, UPCARD, WASTE
from tests.support.live import Member
from tests.support.samples import winning_deal


@pytest.mark.parametrize("rules", [TRIPEAKS, PYRAMID], ids=lambda rules: rules.key)
async def test_it_is_won_by_taps_and_drags(bot, discord, phone, rules):
    ann = await Member(discord, 1).deal(game=rules.game)
    screen = await (await phone(reduced_motion="reduce")).open(await ann.link())
    line = winning_deal(rules).solution
    while (played := int(await screen["#moves"].inner_text())) < len(line):
        move, revision = line[played], await screen.revision()  # A draw may bring others with it.
        if move == DRAW:
            await screen.tap("s")
        elif rules is TRIPEAKS or move.target == DISCARDS:
            await screen.tap(move.source)
        else:
            await screen.drag(*move)
        await screen.reaches(revision + 1)
    await expect(screen["#result"]).to_have_text("You won!")
    await expect(screen[".count"]).to_be_hidden()


async def at_the_opening(discord, phone, rules):
    ann = await Member(discord, 1).deal(game=rules.game, deal="banana")
    return await (await phone(reduced_motion="reduce")).open(await ann.link())


async def test_a_drop_on_a_covered_card_is_not_played_to_the_free_one_below(bot, discord, phone):
    start = deal_from_code(PYRAMID, "banana").start(PYRAMID)
    pair = next(m for m in legal_moves(PYRAMID, start) if m != DRAW and m.target in COLUMNS)
    screen = await at_the_opening(discord, phone, PYRAMID)
    await screen.drag(pair.source, COLUMNS[PYRAMID.beneath[pair.target.slot][0]])
    await expect(screen["#status"]).to_contain_text("covered")
    assert await screen.revision() == 0


async def test_arrows_climb_a_spread_and_a_play_leaves_the_cursor_in_it(bot, discord, phone):
    start = deal_from_code(TRIPEAKS, "banana").start(TRIPEAKS)
    source = next(m.source for m in legal_moves(TRIPEAKS, start) if m != DRAW)
    screen = await at_the_opening(discord, phone, TRIPEAKS)
    focused = screen["#piles button:focus"]
    await screen[f"#piles .{source} button"].press("Enter")
    await screen.reaches(1)
    await expect(focused).to_have_accessible_name(re.compile("row 4"))
    for key, row in (("ArrowUp", "row 3"), ("ArrowUp", "row 2"), ("ArrowDown", "row 3")):
        await screen.page.keyboard.press(key)
        await expect(focused).to_have_accessible_name(re.compile(row))


ROW_IS_BELOW_THE_CARDS = """[...document.querySelectorAll(".mini")].every((mini) => {
    const { top } = mini.getBoundingClientRect();
    const cards = [...document.querySelectorAll(".card, .place")];
    return cards.every((card) => card.getBoundingClientRect().bottom <= top);
})"""


async def test_the_seen_row_never_takes_a_tap_on_the_middle_of_the_stock(bot, discord, phone):
    screen = await at_the_opening(discord, phone, PYRAMID)
    await expect(screen['[data-place="w"]']).to_have_attribute("data-caption", "Waste")
    await screen.drag(UPCARD, WASTE)
    await screen.reaches(1)
    await expect(screen.pile("w")).not_to_have_count(0)
    while not await screen[".mini"].count():
        await screen.play([DRAW])
    for width, height in ((390, 664), (320, 568), (360, 640), (412, 780), (664, 340)):
        await screen.page.set_viewport_size({"width": width, "height": height})
        await screen.until(f"innerWidth == {width} && {ROW_IS_BELOW_THE_CARDS}")
        await screen.play([DRAW])
        await expect(screen["#headline"]).to_contain_text("Drew")


async def test_tripeaks_has_cards_a_finger_wide_on_a_phone(bot, discord, phone):
    screen = await at_the_opening(discord, phone, TRIPEAKS)
    assert (await screen.pile("w").bounding_box())["width"] >= 48


NOTE_WASTE = """() => {
    window.wastes = new Set();
    const note = () => wastes.add(document.querySelectorAll('.card[data-pile="w"]').length);
    new MutationObserver(note).observe(cards, { subtree: true, attributeFilter: ["data-pile"] });
}"""


async def test_each_draw_of_a_long_press_shows_and_a_tap_only_hurries_them(bot, discord, phone):
    ann = await Member(discord, 1).deal(game="tripeaks", deal="long8688")
    screen = await (await phone()).open(await ann.link())
    await screen.page.evaluate(NOTE_WASTE)
    await screen.play([DRAW])
    drawn = int(await screen["#moves"].inner_text())
    assert drawn > 4
    assert await screen.page.evaluate("[...wastes]") == list(range(2, drawn + 2))

    await screen.button("Undo").tap()
    await screen.reaches(2)
    stock = await screen.point("s")
    await screen.page.touchscreen.tap(**stock)
    await screen.page.touchscreen.tap(**stock)
    await screen.reaches(3)
    await expect(screen.pile("w")).to_have_count(drawn + 1)
