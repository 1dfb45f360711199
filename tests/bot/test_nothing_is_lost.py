"""Bad clicks and failures leave the game whole, and get an answer."""

from dataclasses import replace

import pytest

from bot.errors import StorageUnavailable
from bot.gateway import traffic
from bot.storage import games, history, spectators
from cogs.common.controls import Action, Control
from cogs.posted.keeper import SWEEP_SECONDS
from engine.games import KLONDIKE
from engine.moves import DRAW
from tests.support.rigged import KLONDIKE_EASY
from tests.support.winning import request_of


@pytest.fixture
async def table(world):
    return await world.slash(world.ann, "new", deal="banana")


async def test_a_double_click_moves_once(world, table):
    clicks = [world.emit_click(world.ann, table, table.id_of("Draw")) for _ in range(2)]
    await world.env.settle()
    assert all(click.acknowledged for click in clicks)
    assert "1 move " in table.text


async def test_a_press_on_an_out_of_date_table_says_that_nothing_was_played(world, table):
    undo = table.id_of("Undo")
    await table.press("Draw", "Draw")
    await world.forge(world.ann, table, undo)
    assert "2 moves" in table.text
    assert "Nothing was played" in table.text
    assert "Drew" not in table.text
    assert len((await table.game()).position.waste) == 2


async def test_forged_ids_get_a_private_answer(world, table):
    game = await table.game()
    for custom_id in (
        *("", "nonsense", "sol:tap", "sol:boom:1:0:", f"sol:tap:{'9' * 19}:0:t1", "sol:tap:5:0:t1"),
        *(f"sol:tap:{game.id}:0:'; DROP TABLE games", f"sol:move:{game.id}:0:t1>"),
        *(f"sol:panel:{game.id}:0:x", "sol:board:1:1:no/such/board", "sol:join:7:0:"),
    ):
        answer = await world.forge(world.ann, table, custom_id)
        assert answer.private
        assert "went wrong" not in answer.text
    assert await table.game() == game


@pytest.mark.parametrize("token", ["t9>t1", "t1>t1", "t7>t1x9", "c1>f1", "f1>f2", "t1>w", "w>t1"])
async def test_a_forged_move_is_refused_on_the_table(world, table, token):
    before = await table.game()
    await world.forge(world.ann, table, table.menu["custom_id"], token)
    after = await table.game()
    assert after.scene.note != before.scene.note
    assert (after.position, after.moves) == (before.position, 0)


ARGUMENTS = {
    Action.TAP: "t1",
    Action.PANEL: "more",
    Action.SEATS: "everyone",
    Action.SUGGESTIONS: "off",
    Action.TABLE_SETTINGS: "1",
    Action.REWIND: "yes",
    Action.PLAY_FROM: "1",
    Action.MAKE_ROOM: "",
}
"""Each parses, so that it is the gate that must refuse it."""


async def test_no_control_lets_a_stranger_change_a_game_or_see_a_private_one(world, table):
    await table.press("Draw", "Draw", "Undo")
    secret = await (await world.slash(world.ann, "new", private=True)).game()
    public = await table.game()
    await world.stock(KLONDIKE[1])  # For the control that deals.
    for action in sorted(set(Action) - {Action.ERASE, Action.DAILY}):
        assert action in world.bot.get_cog("Router").handlers
        value = {Action.INVITE: world.bob.id, Action.MAKE_ROOM: f"{public.id}:3"}.get(action, "d")
        control = Control(action, public.id, public.revision, ARGUMENTS.get(action, "d"))
        await world.forge(world.bob, table, str(control), str(value))
    for action in (Action.TAP, Action.SUGGEST, Action.CHEER, Action.REPLAY):
        answer = await world.forge(world.bob, table, str(Control(action, secret.id, 0, "t1")), "d")
        assert answer.text.startswith("That is someone else's table")
    assert await table.game() == replace(public, votes=1, cheers=1)


async def test_a_failed_upload_falls_back_to_words(world, table):
    world.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
    await table.press("Draw")
    assert "**Stock** 23 cards" in table.text
    await table.press("Draw")
    assert table.stored.attachments


async def test_a_large_upload_is_not_staked_on_the_first_three_seconds(world, table, monkeypatch):
    monkeypatch.setattr("cogs.common.reply.SLOW_UPLINK", 100)
    privacy = await world.slash(world.ann, "privacy")
    download = await privacy.press("Send my data")
    assert b"klondike" in await download.file()
    assert len(world.requests("PATCH", "/messages/@original")) == 1


async def test_a_move_whose_answer_is_lost_is_shown_through_the_channel(world, table):
    world.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    world.emit_click(world.ann, table, table.id_of("Draw"))
    await world.env.settle()
    assert "1 move " in table.text


async def test_a_table_deleted_under_a_click_is_posted_again(world, table):
    click = world.emit_click(world.ann, table, table.id_of("Draw"))
    world.env.backend.delete_message(table.channel_id, table.id)
    await world.env.settle()
    reposted = world.answer(click, world.ann)
    assert "1 move " in reposted.text
    assert (await reposted.game()).message_id == reposted.id


async def test_a_crash_in_a_callback_is_apologised_for_and_loses_nothing(
    world, table, monkeypatch, caplog
):
    with monkeypatch.context() as patch:
        patch.setattr(world.services.tables, "view", None)
        answer = await table.press("Draw")
    assert answer.private
    assert "went wrong" in answer.text
    assert "TypeError" in caplog.text
    caplog.clear()
    assert "1 move " in (await table.press("Draw")).text


async def test_a_failure_after_the_commit_never_says_that_nothing_was_saved(world, monkeypatch):
    async def unavailable(*_):
        raise StorageUnavailable("The database is out of reach.")

    table, _ = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    await table.press("More", "Coach", "Coach me")
    monkeypatch.setattr(history, "clicks_of", unavailable)  # The coach reads them after each move.
    assert "1 move " in (await table.press("Draw")).text

    monkeypatch.setattr(history, "push", unavailable)
    assert "Your game is as it was" in (await table.press("Draw")).text

    real_vote = spectators.vote

    async def vote_then_fail(*vote):
        await real_vote(*vote)
        monkeypatch.setattr(games, "load", unavailable)

    monkeypatch.setattr(spectators, "vote", vote_then_fail)
    assert "may have been saved" in (await table.by(world.bob).press("Draw")).text


async def test_one_damaged_game_spoils_nothing_else(world, table):
    other = await world.slash(world.ann, "new", game="deuces")
    async with world.database.transaction() as transaction:
        await transaction.execute("UPDATE games SET layout = 'ff' WHERE variant = 'deuces'")
    assert "is damaged" in (await other.press("Draw")).text
    resumed = await world.slash(world.ann, "resume")
    assert "Klondike" in resumed.text
    assert "1 move " in (await resumed.press("Draw")).text


async def test_past_capacity_clicks_are_told_that_the_bot_is_busy(world, monkeypatch):
    tables = [await world.slash(world.ann, "new") for _ in range(4)]
    monkeypatch.setattr(traffic, "MAX_IN_FLIGHT", 2)
    clicks = [world.emit_click(world.ann, table, table.id_of("Draw")) for table in tables]
    await world.env.settle()
    assert ["busy" in world.answer(click, world.ann).text for click in clicks] == [0, 0, 1, 1]
    assert [(await table.game()).moves for table in tables] == [1, 1, 0, 0]


async def test_an_abandoned_game_is_folded_away_and_still_has_its_undo_and_redo(any_world):
    world = any_world
    table, line = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    positions = []
    for move in line[:4]:
        positions.append((await table.game()).position)
        await table.play([move])
    await table.press("Undo")
    await table.by(world.bob).press("Draw")
    await world.restart(after=29 * 86_400)
    assert len(await world.database.fetch("SELECT 1 FROM steps")) == 4
    await world.restart(after=2 * 86_400)
    assert not await world.database.fetch("SELECT 1 FROM steps UNION SELECT 1 FROM spectators")

    await table.press("Redo")
    for position in reversed(positions[2:]):
        assert (await (await table.press("Undo")).game()).position == position
    game = await (await table.press("Draw")).game()
    assert await history.moves_of(world.database, game.id) == (*line[:2], DRAW)
    await table.press("Undo", "Undo")
    assert (await table.game()).position == positions[1]
    await table.press("More", "Give up", "Yes, give up")
    assert await history.moves_of(world.database, game.id) == line[:1]


async def test_chat_catches_up_after_discord_was_down_and_is_then_left_alone(
    world, table, monkeypatch
):
    world.env.inject_error("PATCH", "/channels/*", status=503, times=2)
    await world.services.play.move(await table.game(), request_of(world, world.ann), DRAW)
    await world.bot.outbox.drain()
    await world.env.advance_time(SWEEP_SECONDS)
    assert "0 moves" in table.text
    await world.env.advance_time(SWEEP_SECONDS + 1)
    assert "1 move " in table.text
    await table.press("Draw")
    await world.env.advance_time(2 * SWEEP_SECONDS)
    assert len(world.requests("PATCH", "/channels")) == 3
    assert not await world.services.table_posts.due(0)
