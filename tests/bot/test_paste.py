"""A member pastes a board into a form."""

import json

import pytest

from bot.model.terms import Practice
from bot.storage import history, pars
from engine.boards import Board, deal_of_board
from engine.deals import Deal, deal_from_code
from engine.games import FREECELL
from engine.moves import parse_line
from engine.play import apply_line
from engine.records import parse_record
from tests.bot.test_starting import open_games
from tests.engine.test_boards import BOARD, PYRAMID_TEXT, START, TRIPEAKS_TEXT
from tests.support.winning import request_of

DEAL = deal_from_code(FREECELL, "617")
ENDING = "Foundations: H-Q C-K D-K S-J\nFreecells: QS\n: KS KH"


async def submit(world, form, text):
    return world.answer(await world.ann.submit_modal(form, {"board": text}), world.ann)


async def paste(world, text, **options):
    return await submit(
        world, await world.ann.slash(world.channel, "solitaire paste", **options), text
    )


async def test_a_board_is_practice_with_the_coach(world):
    table = await paste(world, BOARD, private=True)
    assert table.private
    assert "Practice (chosen deal)" in table.text
    assert "Coach: " in table.text
    assert (await table.game()).position == START


@pytest.mark.parametrize(("text", "game"), [(TRIPEAKS_TEXT, "TriPeaks"), (PYRAMID_TEXT, "Pyramid")])
async def test_a_clearing_game_is_dealt_as_it_was_laid_out(world, text, game):
    table = await paste(world, text)
    assert game in table.text
    assert (await table.game()).position == parse_record(text).replay().position


async def test_a_board_in_mid_game_is_kept_won_and_exported(any_world):
    world, table = any_world, await paste(any_world, ENDING)
    await world.restart()
    await table.press("Finish for me")
    assert "and 3 moves" in table.text
    assert "Won in **3 moves**" in (await table.press("Review")).text
    record = await history.record_of(world.database, await table.game())
    assert parse_record(json.dumps(record.fields())).replay().position.won


async def test_a_wrong_card_is_named_and_the_board_can_be_corrected(world):
    refusal = await paste(world, ENDING.replace("KH", "KS"))
    assert "The board repeats KS, and lacks KH." in refusal.text
    form = await world.ann.click(refusal._handle, label="Correct it")
    assert form.modal["components"][0]["component"]["value"] == ENDING.replace("KH", "KS")
    assert "Finish for me" in (await submit(world, form, ENDING)).buttons
    assert r"'\*\*X' is not a card" in (await paste(world, "KS **x")).text
    assert "already won" in (await paste(world, "Foundations: H-K C-K D-K S-K")).text


async def test_a_board_one_move_into_a_deal_does_not_share_its_par(core):
    async with core.database.transaction() as transaction:
        await pars.add(transaction, FREECELL, Deal(deal_from_code(FREECELL, "617").deck, par=80))
    later = deal_of_board(
        Board(FREECELL, position=apply_line(FREECELL, START, parse_line("t4>c1")))
    )
    game = await core.services.dealer.start(
        request_of(core, core.ann), FREECELL, later, Practice.CHOSEN_DEAL, private=False
    )
    assert await pars.of(core.database, game) is None


async def test_a_challenge_starts_from_the_board_and_claims_no_built_deal(world):
    table = await (await paste(world, ENDING)).press("Finish for me")
    attempt = await table.by(world.bob).press("Beat 0:00")
    await attempt.press("Finish for me")
    assert "and 3 moves" in attempt.text
    assert "This deal has no code." in attempt.text


@pytest.mark.parametrize("code", ["#617", "MS617"])
async def test_a_number_as_freecells_players_write_it_needs_no_game(world, code):
    game = await (await world.slash(world.ann, "new", deal=code)).game()
    assert (game.rules.key, game.code) == ("freecell", "617")


async def test_with_no_room_the_board_is_kept_and_dealt_once_a_game_is_given_up(world):
    await open_games(world, 10)
    full = await paste(world, BOARD)
    table = await full.choose(next(iter(full.options)))
    assert (await table.game()).position == START
    assert len(await world.services.players.open_games(world.ann.id)) == 10


@pytest.mark.parametrize("text", [BOARD, TRIPEAKS_TEXT, PYRAMID_TEXT])
async def test_a_sealed_deal_cannot_be_pasted_by_anyone_until_its_day_is_over(world, text):
    record = parse_record(text)
    await world.slash(world.admin, "solitaire-admin daily", game=record.rules.game)
    await world.stock(record.rules, DEAL if text == BOARD else Deal(record.deck))
    await world.slash(world.bob, "daily")
    assert "still being played" in (await paste(world, text)).text
    await world.skip(86_400)
    assert "Practice" in (await paste(world, text)).text


async def test_ones_own_ranked_game_cannot_be_pasted_until_it_ends(any_world):
    world = any_world
    table, _ = await world.deal(world.ann, FREECELL, DEAL)
    await table.play(parse_line("t1>c1 t2>c2"))
    assert "an open game of yours" in (await paste(world, BOARD)).text
    assert "Practice" in (await paste(world, ENDING)).text
    await table.press("More", "Give up", "Yes, give up")
    assert "Practice" in (await paste(world, BOARD)).text
