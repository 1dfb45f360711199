"""Puzzles, challenges and races are played at the live table."""

from dataclasses import replace

from bot.contests.puzzle import store as puzzles
from bot.contests.puzzle.model import PUZZLE
from bot.model.game import view_of
from bot.model.offers import taps_among
from engine.games import FREECELL, KLONDIKE
from engine.moves import parse_line
from engine.position import seen_by_player
from tests.bot.test_puzzles import STARTERS, keep_only, winning_choice
from tests.engine.test_puzzles import obvious_tap
from tests.support import samples
from tests.support.rigged import KLONDIKE_EASY
from tests.support.winning import won_table
from tests.web.test_secrets import ask_for_link


async def try_puzzle(live, game):
    """Stock two puzzles of one game, and open one."""
    await keep_only(live, [puzzle for puzzle in STARTERS if puzzle.rules.game == game][:2])
    table = await live.slash(live.ann, "puzzle", private=True)
    return table, await live.sit(table)


def tokens(page):
    return {move["token"] for move in page.table["moves"]}


async def test_a_puzzle_is_solved_with_the_moves_on_offer_and_leads_to_the_next(live):
    table, page = await try_puzzle(live, "klondike")
    assert page.table["standing"] == "Puzzle · Easy · First try"
    assert all(card is not None for pile in page.table["piles"].values() for card in pile)
    assert (page.table["draw"], page.table["canHint"]) == ([], False)
    assert "no hints on a first try" in await page.order("hint")

    for _ in range(4):
        if (game := await table.game()).is_open:
            choice = str(await winning_choice(live, game))
            assert choice in tokens(page)
            await page.move(choice)
    assert page.table["ending"]["result"] == "Solved!"
    assert await puzzles.results_of(live.database, live.ann.id) == [True]

    await page.socket.send_json(page.draft("new", variant=page.latest["hello"]["variant"]))
    await page.until("closed")
    assert (await page.connect()).table["status"][0] == "Find the way to win."
    assert page.table["id"] != str(game.id)


async def test_a_losing_move_in_a_puzzle_is_told_at_once_and_waits_for_undo(live):
    table, page = await try_puzzle(live, "freecell")
    await page.move(obvious_tap(await puzzles.load(live.database, (await table.game()).contest_id)))
    trap = page.table["trap"]
    assert page.table["piles"][trap["from"]][-trap["size"]] == trap["card"]
    assert page.table["status"][1].startswith("Play on, and")
    assert not tokens(page)

    await page.order("undo")
    await page.order("hint")
    assert page.table["standing"].endswith("Practice")
    assert page.table["hint"]["token"] in tokens(page)


async def test_in_a_puzzle_a_tap_never_chooses_between_places(live):
    table, _ = await live.deal(live.ann, FREECELL)
    seen = seen_by_player(samples.table(FREECELL, "9D 7H", "8S", "8C", *["QH KH"] * 5))
    game = replace(view_of(await table.game(), 0), seen=seen)
    moves = parse_line("t1>t2 t1>t3 t2>c1 t2>c2")
    assert taps_among(game, moves) == set(moves)
    assert taps_among(replace(game, kind=PUZZLE), moves) == set(moves[2:])


async def test_a_challenge_shows_the_time_to_beat_and_the_place_won(live):
    won = await won_table(live, live.ann, 133)
    attempt = await won.by(live.bob).press("Beat 2:13")
    page = await live.sit(attempt)
    assert (page.latest["hello"]["words"]["best"], page.table["best"]) == ("To beat", 133_000)
    assert "someone else's" in (await ask_for_link(live, live.ann, won, await attempt.game())).text

    for move in KLONDIKE_EASY.solution:
        live.env.backend.advance_clock(1)
        await page.move(move)
    assert "#1 on this deal" in page.table["ending"]["awards"]
    await live.catch_up()
    assert "**This deal, at the live table**\n🥇 bob" in won.text


async def test_a_race_that_allows_it_is_played_against_its_deadline_and_hidden_from_rivals(live):
    await live.stock(KLONDIKE[1], KLONDIKE_EASY)
    race = await live.slash(live.ann, "race")
    await race.by(live.bob).press("Join")
    await race.press("Live table: not allowed", "Start")
    table = await race.press("Open my table")
    page, game = await live.sit(table), await table.game()
    assert page.table["endsAt"] == game.sealed_until > page.table["startedAt"]
    assert "someone else's" in (await ask_for_link(live, live.bob, race, game)).text

    for move in KLONDIKE_EASY.solution:
        live.env.backend.advance_clock(1)
        await page.move(move)
    assert page.table["state"] == "won"
    assert game.code not in "".join(page.frames)
