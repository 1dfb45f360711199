"""Games go from the deal to the leaderboard, by the message's controls."""

import pytest

from engine.games import CAST_OUT_NINES, KLONDIKE, VARIANTS
from engine.words import duration
from tests.support.winning import play_through
from tests.support.world import Message

RESTARTED = [KLONDIKE[3], CAST_OUT_NINES]


@pytest.mark.parametrize("rules", RESTARTED, ids=lambda rules: rules.key)
async def test_a_ranked_game_is_won_across_a_restart(world, rules):
    table, line = await world.deal(world.ann, rules)
    assert "Ranked · proven winnable" in table.text
    await world.env.advance_time(100)  # Looking at the deal is not on the clock.
    await table.play(line[:40], seconds_a_move=1)
    await world.restart(after=60)
    assert "sample-0" not in table.text
    # One game is pressed from end to end.
    play = Message.play if rules is KLONDIKE[3] else play_through
    await play(table, line[40:], seconds_a_move=1)

    time = duration((len(line) - 1 + 60) * 1000)
    assert f"You won in {time} and {len(line)} moves" in table.text
    assert "New personal best: time and moves" in table.text
    assert "**#1**" in table.text
    assert "deal:sample-0`" in table.text
    assert "No moves left" not in table.text
    board = await world.slash(world.bob, "leaderboard", game=rules.game, draw=rules.draw)
    assert f"🥇 ann · **{time}** · {len(line)} moves" in board.text
    stats = await world.slash(world.bob, "stats", player=world.ann)
    assert f"Played 1 · won 1 (100%) · best {time} · fewest {len(line)} moves" in stats.text


@pytest.mark.parametrize("key", ["freecell", "spider-4", "deuces", "busy-aces"])
async def test_the_other_games_are_won_too(world, key):
    rules = VARIANTS[key]
    table, line = await world.deal(world.ann, rules)
    unpressed = line[:-30] if len(line) > 200 else ()
    await play_through(table, unpressed)
    for move in line[len(unpressed) :]:
        if "Finish for me" in table.buttons:
            assert "All cards are showing" in table.text
            await table.press("Finish for me")
            break
        await table.play([move])
    game = await table.game()
    assert game.position.won
    board = await world.slash(
        world.ann, "leaderboard", game=rules.game, **dict(filter(None, [rules.option])), by="moves"
    )
    assert f"**{game.moves} moves**" in board.text


@pytest.mark.parametrize("game", sorted({rules.game for rules in VARIANTS.values()}))
async def test_each_game_has_a_rules_page_with_a_picture(world, game):
    page = await world.slash(world.ann, "rules", game=game)
    assert page.private
    assert "Build down **in " in page.text or "Clear all 28 cards" in page.text
    assert (await page.file()).startswith(b"\x89PNG")
