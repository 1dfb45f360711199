"""The services are driven directly here, as another front end would drive them."""

import asyncio
from dataclasses import replace

import pytest

from bot.errors import NotSeated, Refusal, Stale
from bot.model.game import view_of
from bot.model.request import Ref
from bot.model.scene import Event, Note, Panel, Scene
from bot.model.terms import Practice, Seats
from bot.services import gate
from bot.storage import history
from bot.storage.scene_forms import decode_scene, encode_scene
from engine.cards import UNSEEN
from engine.games import KLONDIKE
from engine.moves import COLUMNS, DRAW
from engine.play import apply_line
from tests.support.rigged import KLONDIKE_EASY
from tests.support.winning import request_of

RULES, LINE = KLONDIKE[1], KLONDIKE_EASY.solution
ACTS = {
    "move": lambda s, game, who: s.play.move(game, who, DRAW),
    "tap": lambda s, game, who: s.play.tap(game, who, COLUMNS[0]),
    "skip": lambda s, game, who: s.play.skip(game, who),
    "finish": lambda s, game, who: s.play.finish(game, who),
    "undo": lambda s, game, who: s.play.undo(game, who),
    "redo": lambda s, game, who: s.play.redo(game, who),
    "autoplay": lambda s, game, who: s.play.start_autoplay(game, who),
    "give up": lambda s, game, who: s.play.give_up(game, who),
    "panel": lambda s, game, who: s.play.open_panel(game, who, Panel.MORE),
    "hint": lambda s, game, who: s.play.hint(game, who),
    "coach": lambda s, game, who: s.coach.advise(game, who),
    "go back": lambda s, game, who: s.coach.go_back(game, who),
    "seats": lambda s, game, who: s.spectators.set_seats(game, who, Seats.EVERYONE),
    "suggestions": lambda s, game, who: s.spectators.take_suggestions(game, who, False),
}


async def dealt(core, moves=0):
    await core.stock(RULES, KLONDIKE_EASY)
    ann = request_of(core, core.ann)
    game = await core.services.dealer.new_game(ann, RULES)
    for move in LINE[:moves]:
        game = await core.services.play.move(game, ann, move)
    return game, ann


async def test_no_act_gets_past_the_gate_from_a_stranger_or_on_a_finished_game(core):
    services, (game, ann), bob = core.services, await dealt(core, 75), request_of(core, core.bob)
    for act in ACTS.values():
        with pytest.raises(NotSeated):
            await act(services, replace(game, player_id=bob.user_id), bob)
        with pytest.raises(Refusal, match="someone else's table"):
            await act(services, game, bob._replace(channel_id=1))
    assert await services.play.load(game.id) == game

    ended = await services.play.give_up(game, ann)
    for act in ACTS.values():
        with pytest.raises(Stale):
            await act(services, Ref(ended.id, ended.revision), ann)
    assert await services.play.load(game.id) == ended
    assert await history.moves_of(core.database, game.id) == LINE[:75]


async def test_only_a_games_id_and_revision_are_taken_from_the_caller(core):
    game, ann = await dealt(core)
    nearly_won = replace(game, position=apply_line(RULES, game.position, LINE[:-1]))
    assert (await core.services.play.move(nearly_won, ann, LINE[-1])).position.cards_home <= 1
    with pytest.raises(Stale):
        await core.services.play.move(Ref(game.id, 7), ann, DRAW)


async def test_a_spectator_never_waits_for_the_players_lock(core):
    (game, ann), bob = await dealt(core), request_of(core, core.bob)
    async with gate.acting(core.database, ann, game, gate.Needs.SEAT), asyncio.timeout(5):
        with pytest.raises(NotSeated):
            await core.services.play.move(game, bob, DRAW)
        assert (await core.services.spectators.suggest(game, bob, DRAW)).votes == 1


async def test_the_feed_tells_of_each_commit_and_of_nothing_else(any_core):
    core, heard = any_core, []
    game, ann = await dealt(core)
    core.services.feed.subscribe(heard.append)
    await core.services.play.move(game, ann, DRAW)
    with pytest.raises(Stale):
        await core.services.play.move(game, ann, DRAW)
    await core.services.spectators.cheer(game, request_of(core, core.bob))
    assert heard == [("game", game.id, True)] * 2


async def test_a_view_holds_no_unseen_card_and_no_code_that_could_be_used(core):
    game, ann = await dealt(core, 3)
    shuffled = game.position._replace(stock=game.position.stock[::-1])
    view = (await core.services.tables.view(game, ann.at)).game
    assert view == view_of(replace(game, position=shuffled, code="another"), ann.at)
    assert set(view.seen.stock) == {UNSEEN}
    ended = await core.services.play.give_up(game, ann)
    assert view_of(ended, ann.at).code == "easy"
    assert view_of(replace(ended, sealed_until=ann.at + 1), ann.at).code is None


async def test_a_game_can_begin_part_way_through_a_deal(any_core):
    core, ann = any_core, request_of(any_core, any_core.ann)
    deal = replace(KLONDIKE_EASY, prelude=LINE[:70], solution=LINE[70:])
    games = [
        await core.services.dealer.start(ann, RULES, deal, Practice.RETRY, private=True)
        for _ in range(2)
    ]
    assert games[0].id != games[1].id  # From one request.
    won = await core.services.play.finish(games[0], ann)
    assert (won.position.won, won.moves) == (True, 6)
    record = await history.record_of(core.database, won)
    assert apply_line(RULES, KLONDIKE_EASY.start(RULES), record.moves).won


def test_scenes_are_stored_by_name_as_facts_and_the_released_form_still_reads():
    scene = Scene(Note(Event.DREW, cards=b"\x01"), panel=Panel.MORE, advice=DRAW)
    stored = '{"note":{"event":"drew","cards":"2S"},"panel":"more","advice":"d"}'
    assert encode_scene(scene) == stored
    assert decode_scene(RULES, stored.replace("{", '{"newer":1,')) == scene._replace(
        contests_own={"newer": 1}
    )
    old = decode_scene(RULES, '["Drew 2♤",[["moved",["w",0],1]],"more",0,4]')
    assert (old.note, len(old.marks), old.panel, old.rewind_to) == ("Drew 2♤", 1, Panel.MORE, 4)


async def test_a_click_takes_the_place_of_a_redraw_that_was_put_off(world):
    table, _ = await world.deal(world.ann, RULES, KLONDIKE_EASY)
    for is_first in (True, False):  # From its second move, its message follows after a pause.
        live = request_of(world, world.ann)._replace(live=True)
        await world.services.play.move(await table.game(), live, DRAW)
        if is_first:
            await world.catch_up()
    edits = len(world.requests("PATCH", "/channels/"))
    assert "1 move ·" in table.text
    await table.press("Draw")
    await world.env.advance_time(60)
    assert "2 moves ·" in table.text
    assert len(world.requests("PATCH", "/channels/")) == edits
