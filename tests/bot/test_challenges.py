"""Members take on the deal of a won game."""

import asyncio

from engine.games import CAST_OUT_NINES, KLONDIKE
from tests.bot.test_privacy import erase
from tests.support.winning import play_on, request_of, won_table


async def test_first_attempts_go_on_the_deals_own_board_and_no_other(any_world):
    world = any_world
    won = await won_table(world, world.ann, 133)
    assert "This deal" not in won.text
    bob, cat = [await won.by(who).press("Beat 2:13") for who in (world.bob, world.cat)]
    assert bob.private
    assert "Challenge" in bob.text
    await cat.press("Draw", "A♤", "More", "Give up", "Yes, give up")
    await bob.press("Draw")
    await world.restart(after=5)
    bob = await won.by(world.bob).press("Beat 2:13")
    assert "1 move" in bob.text
    await play_on(world, world.bob, await bob.game(), 95)
    await world.env.advance_time(95)
    board = (
        "**This deal**\n🥇 bob · **1:40** · 76 moves · unaided\n"
        "🥈 ann · **2:13** · 76 moves · unaided\n"
        "**3.** \u2068猫 \\@everyone\u2069 · **1 card home** · 2 moves"
    )
    assert board in won.text
    assert board in bob.text
    assert "bob" not in (await world.slash(world.ann, "leaderboard", by="cards")).text

    for who in (world.ann, world.bob):
        again = await won.by(who).press("Beat 2:13")
        assert again.private
        assert "Practice (second try)" in again.text
        await play_on(world, who, await again.game(), 1)
    await world.slash(world.admin, "solitaire-admin ban", player=world.cat)
    assert won.text.endswith(board.rpartition("\n")[0])


async def test_a_constructed_deal_can_be_taken_on(world):
    won, line = await world.deal(world.ann, CAST_OUT_NINES)
    dealt = await won.game()
    await play_on(world, world.ann, dealt, line=line, moves=None)
    attempt = await (await won.by(world.bob).press("Beat 0:00")).game()
    assert (attempt.rules, attempt.position) == (CAST_OUT_NINES, dealt.position)


async def test_only_a_won_public_game_is_a_challenge(world):
    table, _ = await world.deal(world.ann, KLONDIKE[1])
    beat = f"sol:beat:{(await table.game()).id}:0:"
    assert "Only a won public game" in (await world.forge(world.bob, table, beat)).text
    await table.press("Draw", "More", "Give up", "Yes, give up")
    assert "Only a won public game" in (await world.forge(world.cat, table, beat)).text


async def test_two_presses_at_once_make_one_attempt(any_world):
    won = await (await won_table(any_world, any_world.ann, 9)).game()
    request, challenges = request_of(any_world, any_world.bob), any_world.services.challenges
    one, other = await asyncio.gather(*(challenges.take_on(won, request) for _ in range(2)))
    assert one.id == other.id


async def test_attempts_at_the_live_table_are_listed_apart(world):
    won = await won_table(world, world.ann, 60)
    attempt = await won.by(world.bob).press("Beat 1:00")
    await play_on(world, world.bob, await attempt.game(), 20, live=True)
    await world.env.advance_time(20)
    assert "**This deal**\n🥇 ann" in won.text
    assert "**This deal, at the live table**\n🥇 bob" in won.text


async def test_a_setter_who_goes_leaves_the_others_results_and_takes_their_own(any_world):
    world = any_world
    won = await won_table(world, world.ann, 60)
    attempt = await won.by(world.bob).press("Beat 1:00")
    await attempt.press("Draw", "A♤", "More", "Give up", "Yes, give up")
    assert "🥇 ann" in attempt.text
    await world.slash(world.admin, "solitaire-admin ban", player=world.ann)
    assert "ann" not in attempt.text
    assert "Beat 1:00" not in won.buttons
    await world.slash(world.admin, "solitaire-admin unban", player=world.ann)
    await erase(world, world.ann)
    assert "ann" not in attempt.text + won.text
    assert "**1.** bob · **1 card home**" in won.text
    await erase(world, world.bob)
    assert "bob" not in won.text


async def test_a_wins_place_stays_true_when_it_is_overtaken(world):
    first, second = [await won_table(world, *run) for run in ((world.ann, 60), (world.bob, 50))]
    await world.services.spectators.cheer(await first.game(), request_of(world, world.cat))
    await world.catch_up()
    assert "👏" in first.text
    assert all("This win left you **#1**" in table.text for table in (first, second))
