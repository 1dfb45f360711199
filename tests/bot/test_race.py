import pytest

from engine.games import KLONDIKE
from tests.support.rigged import KLONDIKE_EASY

LINE = KLONDIKE_EASY.solution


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
    assert f"**1.** {world.cat.mention} · 3 home" in race.text

    await world.restart(after=16 * 60)  # Every interaction token has expired.
    await ann.play(LINE)
    assert "Replay" not in ann.buttons
    await (await race.by(world.cat).press("Leave")).press("Yes, leave")
    await bob.press("More", "Give up", "Yes, give up")
    await world.env.advance_time(5)
    assert f"🥇 {world.ann.mention} · **16:40** · 76 moves" in race.text
    assert f"**2.** {world.cat.mention} · **3 cards**" in race.text
    assert "deal:easy`" in (await world.slash(world.ann, "replay")).text
    assert "No ranked results" in (await world.slash(world.ann, "leaderboard")).text

    assert "Only its racers" in (await race.by(world.admin).press("Rematch")).text
    rematch = await race.by(world.bob).press("Rematch")
    assert f"{world.bob.mention} (host)" in rematch.text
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
    assert f"{members[0].mention} (host)" in race.text
    await world.stock(KLONDIKE[1])
    await race.by(members[0]).press("Start")
    assert "has started" in (await world.forge(world.bob, race, join)).text


@pytest.mark.parametrize("how", ["everyone leaves", "nobody starts it"])
async def test_an_abandoned_lobby_closes(world, how):
    race = await world.slash(world.ann, "race")
    await (race.press("Leave") if how == "everyone leaves" else world.restart(after=901))
    await world.env.advance_time(5)
    assert "closed without a race" in race.text
    assert not await world.services.races.unsettled()


async def test_time_runs_out_and_a_deleted_scoreboard_comes_back(world):
    race, (ann, bob) = await started(world, world.bob, minutes=1)
    await bob.play(LINE[:4])
    world.env.backend.delete_message(race.channel_id, race.id)
    await world.env.advance_time(5)
    board = world.last_post()
    assert "Open my table" in board.buttons
    await world.env.advance_time(56)
    await ann.play(LINE[:8])
    await world.env.advance_time(5)
    assert f"**1.** {world.bob.mention} · **2 cards**" in board.text
    assert "Practice (the race is over)" in ann.text
