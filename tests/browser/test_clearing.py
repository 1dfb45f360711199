"""TriPeaks and Pyramid on the page."""

import pytest
from playwright.async_api import expect

from engine.games import PYRAMID, TRIPEAKS
from engine.moves import DISCARDS, DRAW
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
