"""In a duel, two members play the same deal in their own time."""

import discord

from bot.contests.duel.service import MAX_UNANSWERED
from engine.games import KLONDIKE
from tests.bot.test_privacy import erase, tables_naming
from tests.support.winning import play_on, stock_easy

HOUR = 3600


async def challenge(world, who, **options):
    await stock_easy(world)
    return await world.slash(who, "duel", **options)


async def play(world, duel, who, seconds=60, **how):
    table = await duel.by(who).press("Play")
    assert table.private
    await play_on(world, who, await table.game(), seconds, **how)
    world.advance_clock(seconds)
    return table


async def test_two_friends_play_hours_apart_and_see_no_result_until_both_have(any_world):
    world = any_world
    duel = await challenge(world, world.ann, player=world.bob)
    assert list(duel.stored.ping_user_ids) == [world.bob.id]
    assert "two others" in (await duel.by(world.cat).press("Play")).text
    anns = await play(world, duel, world.ann, 90)
    assert "ann has played" in duel.text
    assert "1:30" not in duel.text
    assert "hasn't played" in (await world.slash(world.bob, "stats", player=world.ann)).text
    assert "too late" in (await duel.press("Decline")).text
    game = await anns.game()
    assert (
        "until the duel is over"
        in (await world.forge(world.ann, anns, f"sol:review:{game.id}:0:")).text
    )

    await world.restart(after=5 * HOUR)
    await play(world, duel, world.bob, 30, wasted=1)
    assert "ann wins" in duel.text
    assert "🥈 bob · **52 plays** · 0:30 · 1 undo" in duel.text
    assert "Their score: ann **1–0** bob" in duel.text
    assert (await duel.file()).startswith(b"GIF")
    assert "won 1" in (await world.slash(world.bob, "stats", player=world.ann)).text
    assert "Review" in (await duel.press("My table")).buttons
    assert "No ranked results" in (await world.slash(world.cat, "leaderboard")).text

    assert "its two players" in (await duel.by(world.cat).press("Rematch")).text
    await stock_easy(world)
    rematch = await duel.by(world.bob).press("Rematch")
    assert list(rematch.stored.ping_user_ids) == [world.ann.id]
    assert (await duel.press("Rematch")).private
    assert "ann is playing" in rematch.text
    await play(world, rematch, world.ann, moves=2)
    await world.restart(after=24 * HOUR)
    await world.catch_up()
    assert "Their score: bob **0–2** ann" in rematch.text

    await world.services.moderation.set_struck(await world.services.play.load(game.id), True)
    await world.skip(60)
    assert "bob wins" in duel.text
    assert "Their score: bob **1–1** ann" in rematch.text
    await erase(world, world.ann)
    await world.skip(60)
    assert "ann" not in duel.text + rematch.text
    assert not await tables_naming(world, world.ann.id)


async def test_going_back_to_a_duels_table_leaves_its_post_alone(world):
    duel = await challenge(world, world.ann, player=world.bob)
    await duel.press("Play")
    changes = "SELECT changes FROM posts WHERE kind = 'duel'"
    before = await world.database.value(changes)
    await world.skip(3)
    assert "Undo" in (await duel.press("Play")).buttons
    assert await world.database.value(changes) == before


async def test_the_first_to_play_takes_an_open_duel_which_notifies_nobody(world):
    duel = await challenge(world, world.ann)
    assert not duel.stored.ping_user_ids
    await play(world, duel, world.bob, moves=0)
    assert "bob is playing" in duel.text
    assert "two others" in (await duel.by(world.cat).press("Play")).text


async def test_an_unanswered_duel_lapses_and_counts_for_nothing(world):
    duel = await challenge(world, world.ann, player=world.bob)
    play_id = duel.id_of("Play")
    await play(world, duel, world.ann, moves=2)
    await world.restart(after=25 * HOUR)
    await world.catch_up()
    assert "lapsed" in duel.text
    assert "is over" in (await world.forge(world.bob, duel, play_id)).text


async def test_a_rival_can_decline_and_turn_duels_off_and_on(world):
    duel = await challenge(world, world.ann, player=world.bob)
    assert "two others" in (await duel.by(world.cat).press("Decline")).text
    offer = await duel.by(world.bob).press("Decline")
    assert "declined" in duel.text
    assert "tomorrow" in (await challenge(world, world.ann, player=world.bob)).text
    await offer.press("Turn duels off")
    assert "turned duels off" in (await challenge(world, world.cat, player=world.bob)).text
    await world.slash(world.bob, "settings", no_duels=False)
    assert "challenges" in (await challenge(world, world.cat, player=world.bob)).text


async def test_challenges_are_limited_and_go_only_to_members_who_can_see_them(world):
    assert "yourself" in (await challenge(world, world.ann, player=world.ann)).text
    stranger = world.member("dee")
    hidden = {stranger: discord.PermissionOverwrite(view_channel=False)}
    place = world.guild.create_text_channel("staff", overwrites=hidden)
    assert (
        "can see this channel"
        in (await challenge(world, world.ann, player=stranger, place=place)).text
    )
    await challenge(world, world.ann, player=world.bob)
    assert "between you two" in (await challenge(world, world.bob, player=world.ann)).text
    for _ in range(MAX_UNANSWERED - 1):
        await challenge(world, world.ann)
    assert "waiting for an answer" in (await challenge(world, world.ann)).text


async def test_a_rematch_accepts_no_other_game_and_goes_only_to_a_member_who_is_there(world):
    duel = await challenge(world, world.ann, player=world.bob)
    await play(world, duel, world.bob, moves=0)
    await world.restart(after=24 * HOUR)
    await world.catch_up()
    await world.stock(KLONDIKE[3])
    await world.slash(world.bob, "duel", player=world.ann, draw=3)
    assert "between you two" in (await duel.press("Rematch")).text
    world.guild.remove_member(world.bob)
    await world.env.advance_time(10)
    assert "can see this channel" in (await duel.press("Rematch")).text


async def test_an_invitation_that_can_have_no_message_does_not_block_the_next(world):
    duel = await challenge(world, world.ann, player=world.bob)
    channel = world.bot.get_channel(world.channel.id)
    await channel.set_permissions(channel.guild.me, send_messages=False)
    world.env.backend.delete_message(duel.channel_id, duel.id)
    await world.env.advance_time(65)
    assert "ann challenges" in (await challenge(world, world.ann, player=world.bob)).text


async def test_an_invitation_reaches_a_phone_with_its_words_and_later_takes_a_film(world):
    duel = await challenge(world, world.ann, player=world.bob)
    assert "ann challenges" in duel.stored.content
    assert duel.rows == [["Play", "Decline", "Withdraw"]]
    await duel.press("Withdraw")
    assert not duel.stored.content
    assert f"ann – {world.bob.mention}\n-# This duel was called off." in duel.text


async def test_both_have_a_day_from_a_late_acceptance_and_the_inviter_is_told(world):
    duel = await challenge(world, world.ann)
    await world.skip(24 * HOUR - 120)
    await play(world, duel, world.bob, 60)
    notice = world.last_post()
    assert "bob has accepted your duel" in notice.stored.content
    assert list(notice.stored.ping_user_ids) == [world.ann.id]
    await world.skip(23 * HOUR)
    assert "wins" not in duel.text
    await play(world, notice, world.ann, 60)
    assert not notice.exists
    assert "A draw" in duel.text
    assert "Their score: ann **0–0** bob" in duel.text

    await stock_easy(world)
    rematch = await duel.press("Rematch")
    await play(world, rematch, world.bob, moves=0)
    for who in (world.ann, world.bob):
        game = await (await duel.by(who).press("Rematch")).game()
        assert f":{game.contest_id}:" in rematch.id_of("Play")


async def test_a_duel_that_is_declined_after_it_was_played_is_in_no_stats(world):
    duel = await challenge(world, world.ann, player=world.bob)
    await play(world, duel, world.ann)
    await duel.by(world.bob).press("Decline")
    assert "ann – bob" in duel.text
    assert "hasn't played" in (await world.slash(world.ann, "stats")).text


async def test_an_open_duel_cannot_be_withdrawn_once_its_challenger_has_seen_the_deal(world):
    duel = await challenge(world, world.ann)
    assert "Withdraw" in duel.buttons
    await play(world, duel, world.ann, moves=0)
    assert "Withdraw" not in duel.buttons


async def test_home_leads_to_a_duel_and_to_the_channels_table(world):
    home = await world.slash(world.ann, "home")
    await stock_easy(world)
    assert "challenges" in (await (await home.press("Duel")).choose(world.bob)).text
    await stock_easy(world)
    assert "Your press is a vote" in (await home.press("Channel's table")).text


async def test_a_race_notifies_those_who_joined_when_it_starts(world):
    await stock_easy(world)
    race = await world.slash(world.ann, "race")
    await race.by(world.bob).press("Join")
    gun = await race.press("Start")
    assert list(gun.stored.ping_user_ids) == [world.bob.id]
    assert (await gun.by(world.bob).press("Open my table")).private
