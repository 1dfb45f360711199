"""On every board, unaided wins stand above aided ones."""

import re

import pytest

from bot.errors import Refusal
from bot.model.terms import Practice
from engine.games import KLONDIKE
from engine.moves import DRAW
from engine.search.stepwise import Verdict
from engine.solver.review import Review
from tests.support.rigged import KLONDIKE_DEAD, KLONDIKE_EASY
from tests.support.winning import play_daily, play_on, request_of, stock_easy, win, won_table

DAY = 86_400


def names_in(message):
    return re.findall(r"^(?:🥇|🥈|🥉|\*\*\d\.\*\*) (\w+)", message.text, re.MULTILINE)


async def test_a_script_that_follows_hint_heads_no_board_that_holds_an_unaided_win(world):
    services, request = world.services, request_of(world, world.bob)
    table = await won_table(world, world.ann, 600)
    await play_daily(world, world.ann, 600)

    async def win_with_a_hint(game):
        hinted = await services.play.hint(game, request_of(world, world.bob))
        return await play_on(world, world.bob, hinted, 5)

    await win_with_a_hint(await services.challenges.take_on(await table.game(), request))
    assert names_in(table) == ["ann", "bob"]
    for _ in range(2):
        await stock_easy(world)
        await win_with_a_hint(await services.dealer.new_game(request, KLONDIKE[1]))
    for by in ("time", "moves", "wins", "cards"):
        board = await world.slash(world.cat, "leaderboard", by=by)
        assert names_in(board) == ["ann", "bob"]
        assert "Unaided wins stand above aided ones" in board.text
    assert names_in(await world.slash(world.cat, "leaderboard", unaided=True)) == ["ann"]

    await win_with_a_hint(await services.dailies.attempt(request))
    assert names_in(await world.slash(world.cat, "daily", board=True)) == ["ann", "bob"]
    await world.restart(after=DAY)
    services = world.services
    await stock_easy(world)
    await win_with_a_hint(await services.dailies.attempt(request_of(world, world.bob)))
    league = await world.slash(world.cat, "league")
    assert "🥇 ann · **10 points**" in league.text
    assert "🥈 bob · **4 points** · 2 wins · 2 aided" in league.text


async def test_only_an_undo_that_hides_a_card_again_is_an_aid(world):
    table, _ = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    await table.press("Draw", "A♤", "Undo")
    assert "-# Ranked ·" in table.text
    await table.press("Undo")
    assert "-# Ranked (aided) ·" in table.text


async def test_nothing_that_a_spectator_does_is_an_aid(world):
    table, _ = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    await table.press("Draw")
    for button in ("A♤", "Hint", "Undo", "Take it"):
        await table.by(world.bob).press(button)
    take = table.id_of("Take it")
    await table.by(world.bob).press("Draw")
    assert "Nobody suggests" in (await world.forge(world.ann, table, take)).text
    assert "aided" not in table.text
    assert "Ranked (aided)" in (await table.press("Take it")).text


async def test_personal_bests_keep_aided_wins_apart(world):
    await win(world, world.ann, 20, wasted=1)
    table = await won_table(world, world.ann, 90)
    assert "New personal best: time and moves" in table.text
    stats = await world.slash(world.ann, "stats")
    assert "best 1:30 · fewest 76 moves\n-# Aided: best 0:20 · fewest 77 moves" in stats.text


@pytest.mark.parametrize("rehearses", ["before", "meanwhile"])
async def test_a_challenge_is_practice_for_a_member_who_has_had_its_deal(world, rehearses):
    table, dealer = await won_table(world, world.ann, 60), world.services.dealer

    async def rehearse():
        request = request_of(world, world.bob)
        await dealer.start(request, KLONDIKE[1], KLONDIKE_EASY, Practice.CHOSEN_DEAL, private=True)

    if rehearses == "before":
        await rehearse()
    attempt = await (await table.by(world.bob).press("Beat 1:00")).game()
    if rehearses == "meanwhile":
        await rehearse()
    won = await play_on(world, world.bob, await world.services.play.load(attempt.id), 5)
    assert won.practice is Practice.RETRY
    assert "bob" not in table.text


async def test_the_bare_leaderboard_opens_on_this_week_if_it_has_results(world):
    await win(world, world.ann, 20)
    await world.restart(after=7 * DAY)
    assert "All time" in (await world.slash(world.cat, "leaderboard")).text
    await win(world, world.bob, 90)
    board = await world.slash(world.cat, "leaderboard")
    assert ("This week" in board.text, names_in(board)) == (True, ["bob"])


async def test_a_ban_reaches_the_win_that_set_a_challenge(world):
    table = await won_table(world, world.ann, 60)
    attempt = await (await table.by(world.bob).press("Beat 1:00")).game()
    await play_on(world, world.bob, attempt, 90)
    await world.slash(world.admin, "solitaire-admin ban", player=world.ann)
    assert (names_in(table), "#1" in table.text) == (["bob"], False)
    await world.slash(world.admin, "solitaire-admin unban", player=world.ann)
    assert (names_in(table), "#1" in table.text) == (["ann", "bob"], True)


async def test_undoing_a_strike_of_everything_is_not_offered_for_single_strikes(world):
    await world.services.moderation.set_struck(await win(world, world.ann, 60), True)
    options = {"player": world.ann, "result": "every-result"}
    assert (
        "struck one by one"
        in (await world.slash(world.admin, "solitaire-admin restore", **options)).text
    )
    assert not await world.services.moderation.has_all_struck(world.guild.id, world.ann.id)


async def test_sharing_a_practice_game_leaves_a_run_of_wins(world):
    await win(world, world.ann, 60)
    table = await world.slash(world.ann, "new", deal="banana")
    await table.press("Draw", "More", "Co-op", "Open to all")
    stats = await world.slash(world.ann, "stats")
    assert "Wins in a row: 1" in stats.stored.attachments[0]["description"]


async def test_go_back_costs_nothing_until_it_has_gone_back(world, monkeypatch):
    table, _ = await world.deal(world.ann, KLONDIKE[3], KLONDIKE_DEAD)
    before = await (await table.press("Skip")).game()
    assert "becomes practice" in (await table.press("Go back")).text
    assert await (await table.press("Back")).game() == before
    await table.press("Go back", "Yes, go back")
    assert "could never be won" in table.text
    assert "Go back" not in table.buttons
    assert (await table.game()).is_ranked

    async def only_the_opening(search, seconds):
        return Review(Verdict.UNKNOWN, 0, (DRAW,))

    monkeypatch.setattr(world.services.workers, "run", only_the_opening)
    game = await (await table.press("Undo", "Redo", "Go back", "Yes, go back")).game()
    assert (game.depth, game.practice, game.is_aided) == (0, Practice.COACHED, True)


async def test_a_deal_that_cannot_be_found_ends_no_game_to_make_room(world, monkeypatch):
    async def fails(*args):
        raise Refusal("No winnable deal turned up in time.")

    for _ in range(10):
        await world.services.dealer.from_code(
            request_of(world, world.ann), KLONDIKE[1], "a", private=True
        )
    monkeypatch.setattr(world.services.deal_pool, "demand", fails)
    assert "in time" in (await world.slash(world.ann, "new", level="easy")).text
    assert len(await world.services.players.open_games(world.ann.id)) == 10
