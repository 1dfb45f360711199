"""These tests cover what a review says, and where Play from here leads."""

from dataclasses import replace

from bot.model.request import Request
from bot.storage import pars
from engine.cards import label
from engine.legal import legal_moves
from engine.moves import Area, Move, parse_line
from engine.piles import moved_card
from engine.play import apply_line, positions_along
from tests.bot.test_par import GRADED, RULES, win
from tests.support.rigged import KLONDIKE_EASY
from tests.support.winning import play_daily

LINE = KLONDIKE_EASY.solution


async def report_of(table):
    game = await table.game()
    request = Request(0, game.player_id, game.guild_id, game.channel_id, game.updated_at)
    return await table.world.services.reviews.review(game, request)


async def test_a_circle_is_named_and_play_from_here_has_no_par_and_no_code(world, monkeypatch):
    monkeypatch.setattr("bot.services.reviews.REVIEW_SECONDS", 1)
    table, _ = await world.deal(world.ann, RULES, KLONDIKE_EASY)
    # The 10♤ is passed over, and played a lap of the stock later.
    await win(table, LINE[:19] + parse_line("d " * 16) + LINE[19:])
    review = await table.press("Review")
    assert "Won in **92 moves**, 16 over a par of 76." in review.text
    assert "\n- 16 extra draws\n" in review.text
    assert "only went round the stock." in review.text
    assert "10♤ home**." in review.text
    assert review.stored.attachments
    retry = await review.press("Play from here")
    game = await retry.game()
    assert game.code is None
    assert game.position.cards_home == 9
    await win(retry, LINE[18 + len(game.position.waste) :])
    assert "Par" not in retry.text
    assert " par" not in (await retry.press("Review")).text


async def test_a_card_that_moved_twice_is_named_and_the_better_way_spelled_out(world):
    table, _ = await world.deal(world.ann, RULES, KLONDIKE_EASY)
    await table.press("Draw", "Undo")
    start = KLONDIKE_EASY.start(RULES)
    done, detour = next(detours(start))
    await win(table, LINE[:done] + detour + LINE[done + 1 :])
    report = await report_of(table)
    assert "\n- 1 undone move\n" in report.text
    assert f"**Moves {done + 2} to {done + 3}** could have been 1 move shorter." in report.text
    card = label(moved_card(RULES, apply_line(RULES, start, LINE[:done]), LINE[done]))
    assert f"- 1 extra card move ({card})" in report.text
    assert f"They moved {card} more often than needed." in report.text
    assert report.text.endswith(f"1. {card} home")
    assert report.play_from == done


def detours(start):
    """Yield each move whose card could visit a column on its way home, with those two moves."""
    for done, position in enumerate(positions_along(RULES, start, LINE[:-1])):
        source, home, _ = LINE[done]
        for move in legal_moves(RULES, position):
            if move.source == source and move.size == 1 and move.target.area is Area.COLUMN:
                yield done, (move, Move(move.target, home))


async def test_with_no_better_way_the_review_says_so_and_crosses_nothing_out(world):
    table, _ = await world.deal(world.ann, RULES, replace(GRADED, par=70))
    await win(table)
    report = await report_of(table)
    assert "- 6 to a shorter win that I could not find again" in report.text
    assert (report.frame.marks, report.play_from) == ((), None)


async def test_a_winning_line_that_starts_with_draws_names_the_card_to_play(world):
    table, _ = await world.deal(world.ann, RULES, KLONDIKE_EASY)
    await table.press("Draw")
    await win(table, LINE[:2])
    review = await table.press("More", "Give up", "Yes, give up", "Review")
    assert "1. Draw once, then 2♤ home\n2. Draw once, then 3♤" in review.text
    assert "Play from here" in review.buttons


async def test_a_saving_that_beats_par_is_shown_and_lowers_it(world):
    done, detour = next(detours(KLONDIKE_EASY.start(RULES)))
    line = LINE[:done] + detour + LINE[done + 1 :]
    table, _ = await world.deal(world.ann, RULES, replace(KLONDIKE_EASY, solution=line))
    await win(table, line)
    assert "Par 77" in table.text
    report = await report_of(table)
    assert "1 over a par of 76.\nThis review found a shorter win" in report.text
    assert "could have been 1 move shorter." in report.text
    assert (await pars.of(world.database, await table.game())).moves == 76


async def test_a_review_in_plays_blames_no_draws(core):
    done, detour = next(detours(KLONDIKE_EASY.start(RULES)))
    line = parse_line("d " * 25) + LINE[:done] + detour + LINE[done + 1 :]
    game = await play_daily(core, core.ann, line=line, moves=None)
    request = Request(0, game.player_id, game.guild_id, game.channel_id, game.sealed_until + 1)
    text = (await core.services.reviews.review(game, request)).text
    assert text.startswith("Won in **53 plays**, 1 over a par of 52.\n- 1 extra card move")
    assert "\n**Plays " in text
    assert "draw" not in text
