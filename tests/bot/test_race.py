import pytest

from bot.errors import Refusal
from cogs.common import channel
from engine.games import KLONDIKE
from tests.support.rigged import KLONDIKE_EASY
from tests.support.winning import play_on, play_through, request_of
from tests.support.world import World

LINE = KLONDIKE_EASY.solution


@pytest.fixture
def no_films(monkeypatch):
    """Filming takes seconds, so it is refused as when the workers are busy."""

    async def busy(*args):
        raise Refusal("busy")

    monkeypatch.setattr("bot.contests.match.service.Matches.film", busy)


async def started(world, *others, **options):
    await world.stock(KLONDIKE[1], KLONDIKE_EASY)
    race = await world.slash(world.ann, "race", **options)
    for who in others:
        await race.by(who).press("Join")
    await race.press("Start")
    return race, [await race.by(who).press("Open my table") for who in (world.ann, *others)]


async def test_a_race_from_lobby_to_rematch(any_world):
    world = any_world
    race, (ann, bob, cat) = await started(world, world.bob, world.cat)
    assert ann.private
    assert "began without you" in (await race.by(world.admin).press("Open my table")).text
    await world.env.advance_time(10)
    edits = len(world.requests("PATCH", "/channels"))
    await cat.play(LINE[:6])
    await bob.play(LINE[:2])
    assert len(world.requests("PATCH", "/channels")) == edits
    await world.env.advance_time(30)
    assert len(world.requests("PATCH", "/channels")) == edits + 1
    assert "everyone\u2069 · 3 cards home\n**2.** bob · 1 card home" in race.text
    assert "bob · 1 card home · A♤ · 21 face down" in race.stored.attachments[0]["description"]

    await world.restart(after=16 * 60)  # Every interaction token has expired.
    await play_through(ann, LINE)
    assert "Replay" not in ann.buttons
    assert "your result stands" in (await race.press("Leave")).text
    await (await race.by(world.cat).press("Leave")).press("Yes, leave")
    await bob.press("More", "Give up", "Yes, give up")
    assert {"Review", "Replay"} <= set(bob.buttons)
    await world.env.advance_time(5)
    assert "🥇 ann · **16:40** · 76 moves · unaided" in race.text
    assert "**3.** bob · **1 card home**" in race.text
    assert (await race.file()).startswith(b"GIF")
    assert "Replay" in (await race.press("My table")).buttons
    assert "deal:easy`" in (await world.slash(world.ann, "replay")).text
    assert "No ranked results" in (await world.slash(world.ann, "leaderboard")).text

    assert "Only its racers" in (await race.by(world.admin).press("Rematch")).text
    rematch = await race.by(world.bob).press("Rematch")
    assert "bob (host)" in rematch.text
    assert "called already" in (await race.press("Rematch")).text


async def test_the_lobby_keeps_order(world):
    race = await world.slash(world.ann, "race")
    assert "at least 2" in (await race.press("Start")).text
    assert "already" in (await race.press("Join")).text
    join = race.id_of("Join")
    members = [world.member(f"racer{n}") for n in range(8)]
    answers = [await race.by(member).press("Join") for member in members]
    assert "full" in answers[-1].text
    assert "Only the host" in (await race.by(members[0]).press("Start")).text
    await race.press("Leave")
    assert "racer0 (host)" in race.text
    await world.stock(KLONDIKE[1])
    await race.by(members[0]).press("Start")
    assert "has started" in (await world.forge(world.bob, race, join)).text


@pytest.mark.parametrize("how", ["everyone leaves", "nobody starts it"])
async def test_an_abandoned_lobby_closes(world, how):
    race = await world.slash(world.ann, "race")
    await (race.press("Leave") if how == "everyone leaves" else world.restart(after=901))
    await world.env.advance_time(5)
    assert "closed without a race" in race.text


async def test_time_runs_out_and_a_deleted_scoreboard_comes_back(world, no_films):
    race, (ann, bob) = await started(world, world.bob, minutes=1)
    await bob.play(LINE[:4])
    world.env.backend.delete_message(race.channel_id, race.id)
    await world.env.advance_time(5)
    board = world.last_post()
    assert "Open my table" in board.buttons
    await world.env.advance_time(56)
    await ann.play(LINE[:8])
    await world.env.advance_time(5)
    assert "**1.** bob · **2 cards home** · 4 moves\n-# ann · 0 cards home" in board.text
    assert "Practice (the race is over)" in ann.text


async def test_a_struck_win_loses_its_medal(world, no_films):
    race, tables = await started(world, world.bob)
    for seconds, table in enumerate(tables, 10):
        await play_on(world, table.who, await table.game(), seconds)
    await world.env.advance_time(20)
    assert "🥇 ann" in race.text
    assert (await race.by(world.cat).press("Replay")).text == "busy"
    result = str((await tables[0].game()).id)
    await world.slash(world.admin, "solitaire-admin strike", player=world.ann, result=result)
    await world.env.advance_time(5)
    assert "🥇 bob" in race.text
    assert "ann" not in race.text


async def test_a_search_for_the_deal_comes_before_the_clock(world, monkeypatch):
    async def search(rules):
        world.advance_clock(1.5)
        return KLONDIKE_EASY

    race = await world.slash(world.ann, "race", minutes=1)
    assert "1 minute." in race.text
    await race.by(world.bob).press("Join")
    monkeypatch.setattr(world.services.deal_pool, "demand", search)
    pressed = request_of(world, world.ann).at
    await race.press("Start")
    game = await (await race.press("Open my table")).game()
    assert (game.started_at - pressed, game.sealed_until - pressed) == (1000, 61_000)


async def test_only_lobbies_that_were_posted_count_toward_the_limit(world):
    for _ in range(3):
        await world.services.races.open_lobby(request_of(world, world.ann), KLONDIKE[1], 60_000)
    await world.env.advance_time(10)
    answers = [await world.slash(world.ann, "race") for _ in range(4)]
    assert ["3 lobbies" in answer.text for answer in answers] == [False, False, False, True]
    assert not world.requests("POST", "/channels")


async def test_watch_lists_a_running_race(any_world):
    race, _ = await started(any_world, any_world.bob)
    await any_world.slash(any_world.cat, "race")
    listed = await any_world.slash(any_world.cat, "watch")
    assert f"/{race.id})\n-# 2 racers" in listed.text
    assert listed.text.count("[Watch]") == 1


@pytest.mark.parametrize("allowed", [False, True])
async def test_the_host_chooses_whether_racers_may_use_the_live_table(sqlite_url, allowed):
    async with World(sqlite_url, web_url="https://cards.example") as world:
        await world.stock(KLONDIKE[1], KLONDIKE_EASY)
        race = await world.slash(world.ann, "race")
        await race.by(world.bob).press("Join")
        assert "Only the host" in (await race.by(world.bob).press("Live table: not allowed")).text
        if allowed:
            await race.press("Live table: not allowed")
        await race.press("Start")
        table = await race.press("Open my table")
        assert ("Live table" in table.buttons) == ("may use the live" in race.text) == allowed
        dragging = play_on(world, world.ann, await table.game(), moves=1, live=True)
        if allowed:
            assert (await dragging).live
        else:
            with pytest.raises(Refusal, match="with the buttons"):
                await dragging


async def test_a_long_races_scoreboard_is_replaced_before_it_is_an_hour_old(world):
    race, (ann, _) = await started(world, world.bob, minutes=120)
    await world.restart(after=56 * 60)
    await ann.play(LINE[:2])
    await world.env.advance_time(6)
    [_starting_gun, scoreboard] = [
        post for post in world.channel.history() if not post.flags.ephemeral
    ]
    assert scoreboard.id != race.id
    await ann.play(LINE[2:4])
    await world.env.advance_time(6)
    assert world.last_post().id == scoreboard.id
    assert "ann · 2 cards home" in world.last_post().text


async def test_a_race_ends_although_its_time_runs_out_while_its_scoreboard_is_edited(
    world, monkeypatch
):
    race, (ann, _) = await started(world, world.bob, minutes=1)
    real_edit = channel.edit

    async def slow_edit(*args, **options):
        monkeypatch.setattr(channel, "edit", real_edit)
        world.advance_clock(61)
        await real_edit(*args, **options)

    await world.catch_up()
    await ann.play(LINE[:2])
    monkeypatch.setattr(channel, "edit", slow_edit)
    for _ in range(2):
        await world.catch_up()
    assert "Final results" in race.text
