"""The coach, the review and the replay run in real worker processes."""

import json
from io import BytesIO

import pytest
from PIL import Image

from bot.services.limits import Allowance
from engine.deals import Deal, deal_from_code
from engine.games import CAST_OUT_NINES, KLONDIKE
from engine.legal import legal_moves
from engine.moves import DRAW, parse_line
from engine.play import apply_line
from engine.records import parse_record
from engine.words import describe_move
from tests.support.rigged import KLONDIKE_DEAD
from tests.support.samples import SAMPLES, rest_of_line, winning_deal

RULES = KLONDIKE[3]


@pytest.fixture
def _patience(monkeypatch):
    """These searches end by themselves, but on a busy machine their time could end first."""
    monkeypatch.setattr("bot.services.coach.COACH_SECONDS", 60)
    monkeypatch.setattr("bot.services.reviews.REVIEW_SECONDS", 60)


def fatal_mistake():
    """Return a deal, the good moves that begin it, a move that then loses it, and its position."""
    deal = winning_deal(RULES, 2)
    good, [mistake] = deal.solution[:25], parse_line("t1>t5x4")
    return deal, good, mistake, apply_line(RULES, deal.start(RULES), good)


async def test_the_coach_asks_first_and_then_follows_its_line(world):
    table, line = await world.deal(world.ann, RULES)
    await table.press("More", "Coach")
    assert "this game becomes practice" in table.text
    await table.press("Back")
    assert (await table.game()).is_ranked
    await table.press("More", "Coach", "Coach me")
    assert "Practice (coached)" in table.text
    for move in line[:6]:
        game = await table.game()
        assert f"Coach: {describe_move(RULES, game.position, move)}" in table.text
        await table.play([move])

    world.services.limits.searches = Allowance(1, 60_000, "searches")
    for _ in range(2):  # Off its line, the coach searches, and that is not held against the player.
        game = await table.game()
        detour = next(m for m in legal_moves(RULES, game.position) if m != game.scene.advice)
        await table.play([detour])
        assert "Coach: " in table.text
    await table.press("More", "Give up", "Yes, give up")
    assert "\n-# coached\n" in table.text
    assert "unaided" not in table.text


@pytest.mark.usefixtures("_patience")
async def test_the_coach_offers_the_way_back_from_a_lost_game(any_world):
    deal, good, mistake, alive = fatal_mistake()
    table, _ = await any_world.deal(any_world.ann, RULES, Deal(deal.deck))
    await table.play([*good, mistake])
    await table.press("More", "Coach", "Coach me")
    assert "can't be won from here.\n-# It was winnable 1 move ago." in table.text
    await any_world.restart()
    await table.press("Go back")
    game = await table.game()
    assert (game.position, game.moves) == (alive, len(good) + 1)
    assert "Coach: " in table.text
    assert "can still be won" in (await table.press("More", "Coach")).text


@pytest.mark.usefixtures("_patience")
async def test_going_back_far_says_how_far_and_asks(world):
    deal, good, mistake, alive = fatal_mistake()
    table, _ = await world.deal(world.ann, RULES, deal)
    await table.play([*good, mistake, DRAW, DRAW])
    lost = await table.game()
    await table.press("More", "Coach", "Coach me", "Go back")
    assert "takes back **3 moves**" in table.text
    await table.press("Back")
    assert (await table.game()).position == lost.position
    await table.press("Go back", "Yes, go back")
    assert (await table.game()).position == alive
    assert "Coach: " in table.text
    assert table.text.endswith("-# Went back 3 moves.")


async def test_a_coach_with_nothing_to_say_leaves_the_game_ranked(world, monkeypatch):
    monkeypatch.setattr("bot.services.coach.COACH_SECONDS", 0.01)
    table, _ = await world.deal(world.ann, CAST_OUT_NINES, deal_from_code(CAST_OUT_NINES, "banana"))
    await table.press("More", "Coach", "Coach me")
    assert "couldn't tell in time" in table.text
    assert (await table.game()).is_ranked


async def test_knowing_only_that_a_proven_deal_was_winnable_is_nothing_to_say(world, monkeypatch):
    monkeypatch.setattr("bot.services.coach.COACH_SECONDS", 0.01)
    rules, deal = CAST_OUT_NINES, winning_deal(CAST_OUT_NINES)
    start = deal.start(rules)
    moves = legal_moves(rules, start)
    astray = next(m for m in moves if rest_of_line(rules, deal, rules.advance(start, m)) is None)
    table, _ = await world.deal(world.ann, rules, deal)
    await table.play([astray])
    await table.press("More", "Coach", "Coach me")
    assert "couldn't tell in time.\n-# It was winnable 1 move ago." in table.text
    assert (await table.game()).is_ranked
    await table.press("Go back")
    assert "Practice (coached)" in table.text


async def test_following_the_coach_wins_when_autoplay_leaves_its_line(world, monkeypatch):
    monkeypatch.setattr("bot.services.coach.review_game", None)  # It must need no search.
    lines = SAMPLES.with_name("hard_positions.jsonl").read_text().splitlines()
    [text] = (line for line in lines if "autoplay-leaves-the-line" in line)
    record, solution = parse_record(text), parse_line(json.loads(text)["solution"])
    await world.slash(world.ann, "settings", autoplay=True)
    table, _ = await world.deal(world.ann, record.rules, Deal(record.deck, solution=solution))
    await table.press("More", "Coach", "Coach me", "Draw")
    assert (await table.game()).position == record.replay().position
    assert "Autoplay sent" in table.text
    for _ in solution:
        if "Finish for me" in table.buttons or "You won" in table.text:
            break
        assert table.text.splitlines()[-1].startswith(
            ("-# This game can still be won.", "-# Autoplay sent ", "-# Sent home: ", "-# Then ")
        )
        assert "Coach: " in table.text
        [marked] = (name for name, button in table.buttons.items() if button["style"] == 1)
        await table.press(marked)
    if "Finish for me" in table.buttons:
        await table.press("Finish for me")
    assert "You won" in table.text


@pytest.mark.usefixtures("_patience")
async def test_a_lost_game_is_played_again_from_its_review_which_counts_undone_moves(any_world):
    deal, good, mistake, alive = fatal_mistake()
    table, _ = await any_world.deal(any_world.ann, RULES, Deal(deal.deck))
    await table.press("Draw", "Undo", "Draw", "Undo")
    await table.play([*good, mistake])
    assert f"{len(good) + 3} moves" in table.text
    too_soon = table.id_of("Hint").replace("hint", "from") + "0"
    early = await any_world.forge(any_world.ann, table, too_soon)
    assert "still open" in early.text
    await any_world.env.advance_time(3)
    review = await table.press("More", "Give up", "Yes, give up", "Review")
    assert f"Move {len(good) + 3}, " in review.text
    retry = await review.press("Play from here")
    assert (await retry.game()).position == alive
    assert "Practice (second try) · proven winnable" in retry.text
    assert retry.buttons["Undo"]["disabled"]
    assert "Par" not in (await retry.press("More", "Give up", "Yes, give up")).text


@pytest.mark.usefixtures("_patience")
async def test_the_review_names_the_move_that_lost(world):
    deal, good, mistake, alive = fatal_mistake()
    table, _ = await world.deal(world.ann, RULES, deal)
    await table.play([*good, mistake])
    review = await table.press("More", "Give up", "Yes, give up", "Review")
    assert review.private
    assert (
        f"Move {len(good) + 1}, **{describe_move(RULES, alive, mistake)}**, lost the game."
        in review.text
    )
    assert "from the picture begins:\n1. " in review.text
    assert review.stored.attachments


async def test_a_dead_deal_is_nobodys_fault(world):
    table, _ = await world.deal(world.ann, RULES, KLONDIKE_DEAD)
    assert "could never be won" in (await table.press("More", "Coach", "Coach me")).text
    review = await table.press("More", "Give up", "Yes, give up", "Review")
    assert "could not be won, whatever you played" in review.text


async def test_the_review_says_when_it_could_not_tell(world, monkeypatch):
    monkeypatch.setattr("bot.services.reviews.REVIEW_SECONDS", 0.01)
    table = await world.slash(world.ann, "new", game="cast-out-nines", deal="banana")
    review = await table.press("Draw", "More", "Give up", "Yes, give up", "Review")
    assert "could not tell" in review.text


async def test_a_replay_has_a_frame_for_each_move_and_searches_have_a_cooldown(any_world):
    world = any_world
    table, line = await world.deal(world.ann, RULES)
    assert "no finished game" in (await world.slash(world.ann, "replay")).text
    early = await world.forge(world.ann, table, table.id_of("Skip").replace("skip", "replay"))
    assert "still open" in early.text
    await table.play(line[:5])
    replay = await table.press("More", "Give up", "Yes, give up")
    for _ in range(3):
        replay = await world.slash(world.ann, "replay")
    assert not replay.private
    assert Image.open(BytesIO(await replay.file())).n_frames == 6
    assert "too many searches" in (await world.slash(world.ann, "replay")).text
