"""At the channel's table, the vote plays the move."""

import asyncio
from types import SimpleNamespace

import pytest
from discord import ButtonStyle
from hypothesis import given
from hypothesis import strategies as st

from bot.contests.crowd import store as crowds
from bot.contests.crowd.model import LONE_MOVES, ROUND_TIME
from bot.model.terms import NOBODY
from bot.services import gate
from bot.storage.schema import opened
from bot.wiring import Services
from engine.forced import forced_line
from engine.games import KLONDIKE, VARIANTS
from engine.moves import DRAW
from engine.play import apply_line
from tests.bot.test_privacy import erase, tables_naming
from tests.support.databases import statements_run
from tests.support.rigged import KLONDIKE_DEAD, KLONDIKE_EASY, rigged
from tests.support.samples import wander
from tests.support.winning import play_on, request_of
from tests.support.world import World, outage

DEAL = rigged(KLONDIKE[1], tops="TD 7H 8C KD 5C 4H 9C", stock="2S QH JH 8H")
"""7♥, 4♥ and 9♧ can move."""


@pytest.fixture
async def table(world):
    return await crowd_table(world)


async def crowd_table(world, deal=DEAL, rules=KLONDIKE[1]):
    await world.stock(rules, deal)
    return await world.slash(world.ann, "crowd", draw=rules.draw)


async def depth_of(table):
    return (await table.game()).depth


async def test_the_leader_is_played_when_the_round_ends_and_a_vote_can_change(any_world):
    world, table = any_world, await crowd_table(any_world)
    assert "waiting for a vote" in table.text
    assert not table.styled(ButtonStyle.success) + table.styled(ButtonStyle.primary)
    assert "Hint" not in table.buttons
    requests = len(world.env.http_requests)
    await world.skip(60)
    assert len(world.env.http_requests) == requests

    await table.press("7♥")
    assert len(world.env.http_requests) == requests + 1
    assert "⏱ plays <t:" in table.text
    assert "**7♥ → 3 ×1**\n-# first vote: ann" in table.text
    await table.by(world.bob).press("4♥")
    await table.by(world.cat).press("Draw")
    await table.by(world.cat).choose("t6>t5")
    assert "**4♥ → 5 ×2**\n-# 7♥ → 3 ×1" in table.text
    await world.restart(after=15)
    assert await depth_of(table) == 0
    await world.env.advance_time(6)
    await world.catch_up()
    assert "4♥ to column 5" in table.text
    assert "waiting for a vote" in table.text


async def test_a_tie_goes_to_the_earliest_and_regulars_end_a_round_early(world, table):
    await table.by(world.bob).press("4♥")
    await world.env.advance_time(1)
    await table.press("7♥")
    await world.skip(20)
    assert "4♥ to column 5" in table.text
    await table.press("Undo")
    assert await depth_of(table) == 1
    await table.by(world.bob).press("Undo")
    assert "Undid 4♥ to column 5" in table.text

    await world.skip(300)  # After a quiet spell, a round runs its full time.
    for who in (world.ann, world.bob):
        await table.by(who).press("7♥")
    assert await depth_of(table) == 0
    await world.skip(21)
    assert await depth_of(table) == 1


async def test_one_member_alone_plays_only_a_few_moves_an_hour(world, table):
    await table.press("Draw")
    await world.skip(21)
    for _ in range(LONE_MOVES):
        await table.press("Draw")
    await world.skip(60)
    assert await depth_of(table) == LONE_MOVES
    assert "Waiting for a second voter" in table.text
    await table.by(world.bob).press("Draw")
    assert await depth_of(table) == LONE_MOVES + 1


async def test_giving_up_takes_two_votes_unless_no_move_is_left(world, table):
    assert "needs a second vote" in (await table.press("Give up")).text
    await world.skip(21)
    assert (await table.game()).is_open
    for who in (world.bob, world.ann):
        await table.by(who).press("Give up")
    assert "**Given up**" in table.text

    dead = await crowd_table(world, KLONDIKE_DEAD, KLONDIKE[3])
    assert "No moves left" in dead.text  # Its draws were all forced.
    assert [post.id for post in world.channel.history()] == [table.id, dead.id]
    await dead.press("Give up")
    await world.skip(21)
    assert "This server has won 0 of 2." in dead.text


async def test_a_win_names_its_carriers_and_offers_the_next_deal(any_world):
    world = any_world
    table = await crowd_table(world, KLONDIKE_EASY)
    await play_on(world, SimpleNamespace(id=NOBODY, name=""), await table.game(), moves=62)
    voters = [world.ann, world.bob]
    while (game := await table.game()).is_open:
        move = next((value for value in table.options if ">f" in value), "d")
        for who in voters:
            await table.by(who).choose(move)
        if not game.depth or (await table.game()).revision == game.revision:
            await world.skip(21)
    await world.skip(3)
    assert "Won together in" in table.text
    assert "🥇 ann · carried" in table.text
    assert "🥇 bob · carried" in table.text
    assert "This server has won 1 of 1.\n-# Wins in a row: 1 (best 1)" in table.text
    await world.skip(30)
    assert (await table.file()).startswith(b"GIF")
    assert "Review" in (await table.by(world.cat).press("Review")).text

    await world.slash(world.admin, "solitaire-admin ban", player=world.bob)
    await erase(world, world.ann)
    await world.skip(1)
    assert "carried" not in table.text
    assert not await tables_naming(world, world.ann.id)
    await world.stock(KLONDIKE[1], DEAL)
    assert "waiting for a vote" in (await table.by(world.cat).press("Next deal")).text


async def test_asking_again_brings_the_one_table_down(world, table):
    await table.press("7♥")
    game = await table.game()
    lower = await world.slash(world.bob, "crowd")
    await world.catch_up()
    assert (await lower.game()).id == game.id
    assert "7♥ → 3 ×1" in lower.text
    assert "has moved" in table.text
    assert "under way" in (await world.slash(world.bob, "crowd", game="spider")).text


async def test_bans_and_the_admins_channels_hold(world, table):
    await table.by(world.bob).press("7♥")
    await world.slash(world.admin, "solitaire-admin ban", player=world.bob)
    assert "no vote" in (await table.by(world.bob).press("4♥")).text
    await world.skip(21)
    assert await depth_of(table) == 0

    cards = world.guild.create_text_channel("cards")
    await world.services.servers.set_up(world.guild.id, public_channels=(cards.id,))
    assert f"<#{cards.id}>" in (await table.press("7♥")).text
    assert f"<#{cards.id}>" in (await world.slash(world.ann, "crowd")).text


async def test_nobody_can_move_or_ask_for_help_but_by_vote(world, table):
    game = await table.game()
    for action in (
        "hint:",
        "undo:",
        "coach:",
        "quit:",
        "again:",
        "rewind:yes",
        "review:",
        "replay:",
    ):
        name, argument = action.split(":")
        await world.forge(world.ann, table, f"sol:{name}:{game.id}:{game.revision}:{argument}")
    assert await table.game() == game
    assert "rigged" not in table.text


@given(st.sampled_from(list(VARIANTS.values())), st.integers(0, 999), st.integers(0, 60))
def test_forced_steps_are_legal_and_come_to_an_end(rules, seed, moves):
    position = wander(rules, seed, moves)
    line = forced_line(rules, position)
    assert len(line) < 500
    assert apply_line(rules, position, line).cards_home >= position.cards_home


async def test_two_processes_close_a_round_once(any_world, monkeypatch):
    world, table = any_world, await crowd_table(any_world)
    game = await (await table.press("Draw")).game()
    monkeypatch.setattr(gate, "_locks", NoSharedLocks())
    async with opened(world.url) as database:
        other, late = Services(database), request_of(world, world.ann).at + ROUND_TIME
        await asyncio.gather(
            *(each.crowds.close_round(game.id, late) for each in (world.services, other))
        )
        await other.close()
    assert await depth_of(table) == 1
    assert list(await world.database.fetch("SELECT round, carried FROM crowd_votes")) == [(0, 1)]


class NoSharedLocks:
    """Two processes share none."""

    def setdefault(self, game_id, lock):
        return lock


async def test_the_days_post_links_to_a_game_under_way(world, table):
    await world.stock(KLONDIKE[1], KLONDIKE_EASY)
    await world.slash(world.bob, "daily")
    await world.skip(20)
    post = world.last_post()
    assert f"/{table.channel_id}/{table.id})" in post.text
    await table.press("Give up")
    await table.by(world.bob).press("Give up")
    for _ in range(2):
        await world.skip(20)
    assert "Vote on" not in post.text


@pytest.mark.parametrize("how", ["deleted", "disallowed"])
async def test_the_days_post_links_to_no_table_that_takes_no_votes(world, how):
    old = world.guild.create_text_channel("old")
    await world.stock(KLONDIKE[1], DEAL)
    await world.slash(world.ann, "crowd", place=old, draw=1)
    if how == "deleted":
        world.env.backend.delete_channel(old.id)
    else:
        only_here = (world.channel.id,)
        await world.services.servers.set_up(world.guild.id, public_channels=only_here)
    await world.stock(KLONDIKE[1], KLONDIKE_EASY)
    await world.slash(world.bob, "daily")
    assert "Standings" in world.last_post().buttons
    assert "Vote on" not in world.last_post().text


async def test_a_ban_reaches_a_finished_table_despite_an_outage_and_a_restart(world, table):
    for who, label in ((world.bob, "7♥"), (world.ann, "Give up"), (world.bob, "Give up")):
        await table.by(who).press(label)
        await world.env.advance_time(25 if who is world.bob else 0)
    await world.skip(10)
    with outage():
        await world.slash(world.admin, "solitaire-admin ban", player=world.bob)
        await world.restart()
    assert "bob · carried" in table.text
    await world.skip(60)
    assert "bob" not in table.text


async def test_votes_that_wait_their_turn_leave_postgres_free_for_other_games(postgres_url):
    async with World(postgres_url) as world, opened(postgres_url) as other_process:
        game, voters = await (await crowd_table(world)).game(), range(1, 21)
        requests = (request_of(world, world.ann, user_id=voter) for voter in voters)
        async with other_process.transaction() as transaction:
            await crowds.lock_round(transaction, game)
            votes = asyncio.gather(*(world.services.crowds.vote(game, r, DRAW) for r in requests))
            for _ in range(10):  # More turns for a connection than any vote takes before it waits.
                await world.database.fetch("SELECT 1")
        await votes
        assert len(await crowds.votes_at(world.database, game.id)) == len(voters)


async def test_members_who_ask_together_all_get_the_one_table(any_core):
    core = any_core
    await core.stock(KLONDIKE[1], DEAL)
    requests = (request_of(core, who) for who in (core.ann, core.bob, core.cat))
    games = await asyncio.gather(*(core.services.crowds.table(r, None) for r in requests))
    assert len({game.id for game in games}) == 1


async def test_passers_by_cannot_give_up_a_game_that_others_play(world, table):
    players, passers_by = (world.ann, world.bob, world.cat), [world.member(n) for n in ("x", "y")]
    for who in players:
        await table.by(who).press("Draw")
    await world.skip(21)
    for who in passers_by:
        await table.by(who).press("Give up")
    assert "needs one who has played" in table.text
    for who, label in zip(players[:2], ("7♥", "4♥"), strict=True):
        await table.by(who).press(label)
    assert "needs most of the votes" in table.text
    await table.by(world.cat).press("Draw")
    assert "7♥ to column 3" in table.text

    for who in (*passers_by, world.ann):
        await table.by(who).press("Give up")
    await world.skip(21)
    assert "**Given up**" in table.text
    assert "ann · carried 2 moves" in table.text
    assert "x · carried" not in table.text


async def test_a_lone_vote_to_give_up_always_says_why_not_and_uses_no_lone_move(world, table):
    for _ in range(LONE_MOVES + 1):
        assert "needs a second vote" in (await table.press("Give up")).text
        await world.skip(21)
    await table.press("Draw")
    assert await depth_of(table) == 1


async def test_a_vote_that_comes_after_its_round_is_told_so_beside_the_next_tally(world, table):
    late = table.id_of("4♥")
    await table.press("7♥")
    await world.skip(21)
    await table.by(world.bob).press("Draw")
    assert (
        "×1**\n-# That round had ended. Vote again."
        in (await world.forge(world.cat, table, late)).text
    )


async def test_a_vote_reads_nothing_twice(world, table):
    await table.press("7♥")
    with statements_run() as statements:
        await table.by(world.bob).press("4♥")
    assert len(statements) == len(set(statements)) <= 8
