"""Every kind of posted message keeps this contract, whatever befalls it."""

import re
from unittest.mock import patch

import discord
import pytest

from bot.contests.match.service import Matches
from bot.errors import Refusal, StorageUnavailable
from bot.model.posts import A_CHANNEL_A_SWEEP, TABLE
from bot.storage.posts import PostLedger
from bot.storage.table_posts import TableLedger
from cogs.posted.keeper import Keeper
from engine.games import KLONDIKE
from engine.moves import DRAW
from tests.bot.test_crowd import DEAL
from tests.bot.test_puzzles import winning_choice
from tests.support.winning import play_daily, play_on, request_of, stock_easy
from tests.support.world import Message

DAY = 86_400


class Story:
    """`begin` brings a message that has the words `title`. `change` adds Ann's `news` to it."""

    title = news = ""

    def __init__(self, world):
        self.world, self.services, self.place = world, world.services, world.channel

    @property
    def copies(self):
        public = (each for each in self.place.history() if not each.flags.ephemeral)
        messages = (Message(self.world, each, self.world.ann) for each in public)
        return [each for each in messages if self.title in each.text]

    @property
    def words(self):
        [message] = self.copies
        return message.text + " ".join(message.buttons)

    def request(self, who):
        return request_of(self.world, who, channel_id=self.place.id)

    async def command(self, name, **options):
        """It may go unanswered."""
        await stock_easy(self.world)
        await self.world.ann.slash(self.place, f"solitaire {name}", **options)

    async def newest(self, table):
        [(subject,)] = await self.world.database.fetch(f"SELECT MAX(id) FROM {table}")
        return subject

    async def settle(self):
        for _ in range(2):
            await self.world.skip(40)


class Table(Story):
    kind, title, news = TABLE, "**Klondike", "Beat 1:00"

    async def begin(self):
        await self.command("new", draw=1)

    async def change(self):
        game = await self.world.services.play.load(await self.newest("games"))
        await play_on(self.world, self.world.ann, game, 60)


class Crowd(Story):
    kind, title, news = TABLE, "everyone", "first vote: ann"

    async def begin(self):
        await self.world.stock(KLONDIKE[1], DEAL)
        await self.command("crowd")

    async def change(self):
        game = await self.world.services.play.load(await self.newest("games"))
        await self.world.services.crowds.vote(game, self.request(self.world.ann), DRAW)

    async def settle(self):
        """A vote shows only until its round ends."""
        await self.world.catch_up()


class Race(Story):
    kind, title, news = "race", "Race · ", "🥇 ann"

    async def begin(self):
        await self.command("race")

    async def change(self):
        world, races, race_id = self.world, self.world.services.races, await self.newest("races")
        await races.join(race_id, self.request(world.bob))
        await races.start(race_id, self.request(world.ann))
        await races.leave(race_id, self.request(world.bob))
        await play_on(world, world.ann, await races.game_of(race_id, world.ann.id), 60)


class Duel(Story):
    kind, title, news = "duel", "Duel · ", "ann wins"

    async def begin(self):
        await self.command("duel", player=self.world.bob)

    async def change(self):
        world, duel_id = self.world, await self.newest("duels")
        for who, seconds in ((world.ann, 60), (world.bob, 70)):
            game = await world.services.duels.play(duel_id, self.request(who))
            await play_on(world, who, game, seconds)


class Puzzle(Story):
    kind, title, news = "puzzle", "Win from here", "first time: ann"

    async def begin(self):
        await self.command("puzzle", level="easy")

    async def change(self):
        world, request = self.world, self.request(self.world.ann)
        [(puzzle_id,)] = await world.database.fetch("SELECT puzzle_id FROM puzzle_posts")
        game = await world.services.puzzles.attempt(request, puzzle_id)
        while game.is_open:
            game = await world.services.play.move(game, request, await winning_choice(world, game))


class Day(Story):
    kind, title, news = "day", "Today's deal", "🥇 ann"

    async def begin(self):
        await self.command("daily")

    async def change(self):
        await play_daily(self.world, self.world.ann, 60)


class Crowning(Story):
    kind, title, news = "crowning", "Week of", "ann wins the league"

    async def begin(self):
        world, here = self.world, self.place.id
        await play_daily(world, world.ann, 60)
        await play_daily(world, world.bob, 70)
        await world.services.moderation.set_all_struck(world.guild.id, world.ann.id, True)
        await world.services.daily_setup.change(world.guild.id, lambda s: s.posting_in(here))
        await world.skip(4 * DAY)

    async def change(self):
        world = self.world
        await world.services.moderation.set_all_struck(world.guild.id, world.ann.id, False)


STORIES = [Table, Crowd, Race, Duel, Puzzle, Day, Crowning]


@pytest.fixture(params=STORIES, ids=lambda story: story.__name__)
def story(request, world):
    with patch.object(Matches, "film", side_effect=Refusal("Filming takes seconds.")):
        yield request.param(world)


async def shown_changed(story):
    await story.change()
    await story.settle()
    assert story.news in story.words


def test_every_kind_of_post_has_a_story(world):
    """The notices, an erased table and an old release's podium have tests of their own."""
    others = {"race-start", "duel-accepted", "erased", "podium"}
    assert set(Keeper.of(world.bot).kept) == {story.kind for story in STORIES} | others


@pytest.mark.parametrize("fate", ["strike", "erasure"])
async def test_it_shows_a_change_and_then_drops_a_member_who_is_struck_or_erased(story, fate):
    world = story.world
    await story.begin()
    [message] = story.copies
    await shown_changed(story)
    requests = len(world.env.http_requests)
    await world.catch_up()
    assert len(world.env.http_requests) == requests

    if fate == "erasure":
        await world.services.privacy.erase(world.ann.id)
    elif isinstance(story, Crowd):  # A voter has no game to strike.
        await world.services.moderation.set_banned(world.guild.id, world.ann.id, True)
    else:
        await world.services.moderation.set_all_struck(world.guild.id, world.ann.id, True)
    await story.settle()
    words = message.text + " ".join(message.buttons)
    assert story.news not in words
    assert fate == "strike" or not re.search(r"\bann\b", words)


async def test_it_is_posted_once_after_a_kill_before_the_send(story):
    world = story.world
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await story.begin()
    assert not story.copies
    world.env.backend.faults.clear()
    await world.restart(after=1)
    assert len(story.copies) == 1
    await shown_changed(story)


async def test_it_is_not_posted_twice_after_a_kill_after_the_send(story):
    world, dead = story.world, StorageUnavailable("The process died here.")
    with (
        patch.object(PostLedger, "note_message", side_effect=dead),
        patch.object(TableLedger, "note_message", side_effect=dead),
    ):
        await story.begin()
    [message] = story.copies
    await world.restart(after=1)
    await shown_changed(story)
    assert [copy.id for copy in story.copies] == [message.id]


async def test_it_is_posted_again_if_it_was_deleted(story):
    await story.begin()
    story.world.env.backend.delete_message(story.place.id, story.copies[0].id)
    await shown_changed(story)
    assert not story.copies[0].stored.ping_user_ids


async def in_a_thread(story):
    world = story.world
    thread = await world.bot.get_channel(world.channel.id).create_thread(
        name="game", type=discord.ChannelType.public_thread
    )
    await world.env.settle()
    [story.place] = world.channel.threads
    await story.begin()
    return thread


async def archive(story, thread):
    """SimCord would still take an edit there."""
    [message] = story.copies
    await thread.edit(archived=True)
    await story.world.env.settle()
    path = f"/channels/{thread.id}/messages/{message.id}"
    story.world.env.inject_error("PATCH", path, status=400, code=50083, times=None)
    return message


async def test_it_is_posted_again_if_its_thread_has_archived(story):
    old = await archive(story, await in_a_thread(story))
    await shown_changed(story)
    assert not old.exists


async def test_an_erased_table_goes_from_an_archived_thread(world):
    story = Table(world)
    await archive(story, await in_a_thread(story))
    await world.services.privacy.erase(world.ann.id)
    await story.settle()
    assert not story.place.history()


async def test_it_waits_out_a_lost_permission_and_makes_no_request_meanwhile(story):
    world = story.world
    await story.begin()
    channel = world.bot.get_channel(world.channel.id)
    await channel.set_permissions(channel.guild.me, view_channel=False)
    await world.env.settle()
    requests = len(world.requests("PATCH", "/channels") + world.requests("POST", "/channels"))
    await story.change()
    await story.settle()
    assert (
        len(world.requests("PATCH", "/channels") + world.requests("POST", "/channels")) == requests
    )
    world.env.backend.edit_channel(channel.id, {}, overwrites=[])
    await world.env.settle()
    await story.settle()
    assert story.news in story.words


async def test_a_deleted_invitation_comes_back_with_no_change_to_show(world):
    story = Duel(world)
    await story.begin()
    for notice_it in (story.settle, story.begin):  # The keeper looks, or the pair try again.
        world.env.backend.delete_message(story.place.id, story.copies[0].id)
        await notice_it()
        assert "Decline" in story.words


async def test_an_erasure_of_many_results_uses_a_few_of_a_channels_edits_at_a_time(world):
    story = Duel(world)
    for _ in range(12):
        await story.begin()
        await world.services.duels.call_off(await story.newest("duels"), story.request(world.ann))
        await world.skip(DAY)
    await world.services.privacy.erase(world.ann.id)
    edits = len(world.requests("PATCH", "/channels"))
    await world.catch_up()
    assert len(world.requests("PATCH", "/channels")) - edits == A_CHANNEL_A_SWEEP
    for _ in range(2):
        await world.catch_up()
    assert not any("ann" in copy.text for copy in story.copies)
