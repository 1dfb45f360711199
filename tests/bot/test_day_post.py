"""A server gets one post a day. The clock starts on Thursday at 0:00 UTC."""

import asyncio

import discord

from bot.storage.schema import opened
from bot.wiring import Services
from cogs.daily.announcements import ROUND_SECONDS, Announcements
from tests.bot.test_privacy import erase
from tests.bot.test_puzzles import winning_choice
from tests.support.phone import ROW_WIDTH, row_width
from tests.support.winning import play_daily, play_on, request_of, stock_easy
from tests.support.world import LOSE_MESSAGES, Message

DAY = 86_400


def posts(world, channel=None):
    public = (each for each in (channel or world.channel).history() if not each.flags.ephemeral)
    return [Message(world, each, world.ann) for each in public]


async def open_daily(world, who, **where):
    await stock_easy(world)
    return await world.slash(who, "daily", **where)


async def next_round(world):
    await world.env.advance_time(ROUND_SECONDS)


async def test_with_nothing_set_up_the_first_player_brings_the_post(any_world):
    world = any_world
    table = await open_daily(world, world.ann)
    [post] = posts(world)
    assert post.id < table.id
    assert post.rows == [["Play today's deal", "Remind me"], ["Today's puzzle", "Standings"]]
    assert all(row_width(row) < ROW_WIDTH * 0.85 for row in post.rows)
    assert post.stored.attachments[0]["description"] == "Thursday · Klondike · draw 1"

    await play_on(world, world.ann, await table.game(), 60)
    bobs = await post.by(world.bob).press("Play today's deal")
    await play_on(world, world.bob, await bobs.game(), 50)
    await play_daily(world, world.cat, moves=2)
    for _ in range(3):
        await next_round(world)
    assert "Server streak: 1 day" in post.text
    assert "**Today**\n🥇 bob · **52 plays** · 0:50" in post.text
    assert "**2.**" not in post.text
    assert "card home" not in post.text  # That game is not finished.
    assert "bob **10** · ann **8**" in post.text
    assert len(world.requests("PATCH", f"/messages/{post.id}")) == 1

    await world.restart(after=DAY)
    assert "final results" in post.text
    assert len(posts(world)) == 1
    await stock_easy(world)
    await post.press("Play today's deal")
    [_, friday] = posts(world)
    assert "**Yesterday**\n🥇 bob · **52 plays** · 0:50" in friday.text
    assert "Server streak: 1 day**\n-# One win today keeps it." in friday.text
    for results, who in ((post, world.ann), (friday, world.bob)):
        review = await results.by(who).press("My review")
        assert review.private
        assert "Review" in review.text
    assert "Draw" in (await friday.by(world.cat).press("My review")).buttons
    assert "didn't play" in (await friday.by(world.admin).press("My review")).text

    await erase(world, world.bob)
    await next_round(world)
    assert "bob" not in post.text + friday.text


async def test_the_post_goes_only_where_it_is_welcome(world):
    elsewhere = world.guild.create_text_channel("talk")
    muted = world.guild.create_text_channel(
        "muted",
        overwrites={world.guild.default_role: discord.PermissionOverwrite(send_messages=False)},
    )
    allowed = {"public_channels": (world.channel.id, muted.id)}
    await world.services.servers.set_up(world.guild.id, **allowed)
    await open_daily(world, world.ann, place=elsewhere)
    await Announcements.of(world.bot).open_day(request_of(world, world.ann, channel_id=muted.id))
    await world.slash(world.admin, "solitaire-admin daily", post=False)
    await world.slash(world.admin, "solitaire-admin daily", draw=1)
    await open_daily(world, world.ann)
    assert not world.requests("POST", "/messages")
    await world.slash(world.admin, "solitaire-admin daily", post=True)
    await open_daily(world, world.ann)
    assert len(posts(world)) == 1


async def test_a_daily_channel_is_invited_each_day_until_a_week_has_no_player(world):
    await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
    await next_round(world)
    for days, count in ((1, 2), (6, 3), (1, 3)):
        await world.restart(after=days * DAY)
        assert len(posts(world)) == count
    assert not await world.database.fetch("SELECT 1 FROM dailies")
    await open_daily(world, world.ann, place=world.guild.create_text_channel("talk"))
    await world.restart(after=DAY)
    assert len(posts(world)) == 5
    await world.slash(world.admin, "solitaire-admin daily", post=False)
    await world.restart(after=DAY)
    assert len(posts(world)) == 5


async def test_choosing_the_same_channel_again_ends_a_pause(world):
    for count in (1, 2):
        await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
        await next_round(world)
        await world.restart(after=9 * DAY)
        assert len(posts(world)) == count


async def test_it_is_posted_once_through_a_failure_and_a_crash(world):
    await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await next_round(world)
    assert not posts(world)
    await world.env.advance_time(60)
    [post] = posts(world)
    async with world.database.transaction() as transaction:  # As if it died before noting the post.
        await transaction.execute(LOSE_MESSAGES)
    sent = len(world.requests("POST", "/messages"))
    await world.restart(after=3600)
    assert len(world.requests("POST", "/messages")) == sent
    await play_daily(world, world.ann, 60)
    await next_round(world)
    assert "🥇 ann" in post.text


async def test_two_processes_make_one_post_and_pick_one_puzzle(any_core):
    core, request = any_core, request_of(any_core, any_core.ann)

    async def begin(services, user_id):
        await services.day_posts.open_day(core.guild.id, core.channel.id, request.at)
        due = [post for post in await services.posts.due(request.at) if not post.claimed_at]
        claims = [await services.posts.claim(post, request.at) for post in due]
        game = await services.dailies.puzzle(request._replace(user_id=user_id))
        return sum(claims), game.contest_id

    async with opened(core.url) as database:
        other = Services(database)
        (ours, puzzle), (theirs, same) = await asyncio.gather(
            begin(core.services, 1), begin(other, 2)
        )
        await other.close()
    assert (ours + theirs, puzzle) == (1, same)


async def test_todays_puzzle_is_one_for_the_server_and_its_solvers_are_named(world):
    await open_daily(world, world.ann)
    [post] = posts(world)
    anns = await (await post.press("Today's puzzle")).game()
    game = await (await post.by(world.bob).press("Today's puzzle")).game()
    assert game.contest_id == anns.contest_id
    while game.is_open:
        choice = await winning_choice(world, game)
        game = await world.services.play.move(game, request_of(world, world.bob), choice)
    await next_round(world)
    assert "Solved the puzzle: bob" in post.text
    await world.restart(after=DAY)
    tomorrows = await world.services.dailies.puzzle(request_of(world, world.cat))
    assert tomorrows.contest_id != game.contest_id


async def test_another_feature_can_add_a_line(world):
    async def line(guild_id):
        return f"News from {guild_id}"

    await open_daily(world, world.ann)
    Announcements.of(world.bot).extra_lines.append(line)
    await world.services.day_posts.outdate(world.guild.id)
    await next_round(world)
    assert f"News from {world.guild.id}" in world.last_post().text


async def test_an_admin_is_offered_the_post_once_and_takes_it_in_one_press(any_world):
    world = any_world
    assert not (await world.ann.slash(world.channel, "solitaire home")).followups
    [followup] = (await world.admin.slash(world.channel, "solitaire home")).followups
    offer = Message(world, followup, world.admin)
    assert offer.private
    await world.restart()
    assert not (await world.admin.slash(world.channel, "solitaire home")).followups
    refusal = await world.forge(world.ann, offer, offer.id_of("Post here every day"))
    assert "Manage Server" in refusal.text
    await offer.press("Post here every day")
    assert "It is posted every day in" in offer.text
    assert len(posts(world)) == 1
    await world.restart(after=DAY)
    assert len(posts(world)) == 2


async def test_an_admin_who_has_found_the_setup_gets_no_offer(world):
    for command in ("solitaire-admin setup", "solitaire home"):
        assert not (await world.admin.slash(world.channel, command)).followups


async def test_an_offer_that_discord_refuses_is_made_the_next_time(world):
    world.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    assert not (await world.admin.slash(world.channel, "solitaire home")).followups
    assert (await world.admin.slash(world.channel, "solitaire home")).followups
