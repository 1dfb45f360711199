"""Nothing reaches a page that its owner could not know from the chat."""

import re
from collections import Counter

import orjson
import pytest

from bot.errors import Refusal
from bot.model.request import Request
from engine.cards import PACK, UNSEEN, format_cards, label
from engine.deals import Deal
from engine.games import FREECELL, KLONDIKE, VARIANTS
from engine.moves import DRAW
from engine.play import positions_along
from engine.position import seen_by_player
from tests.support.samples import winning_deal

WHOLE_GAMES = ("klondike-3", "freecell", "spider-4", "busy-aces")


def cards_seen(rules, position):
    seen = seen_by_player(position)
    homes = (
        run[:height] for run, height in zip(rules.foundation_runs, seen.foundations, strict=True)
    )
    return Counter(b"".join((*seen.columns, *seen.cells, *homes, seen.stock, seen.waste)))


@pytest.mark.parametrize("variant", WHOLE_GAMES)
async def test_no_frame_of_a_whole_game_holds_an_unseen_card_or_the_deal(live, variant):
    rules = VARIANTS[variant]
    deal = winning_deal(rules)
    table, line = await live.deal(live.ann, rules, deal)
    player, watcher = [await live.sit(table, who) for who in (live.ann, live.bob)]
    for number, move in enumerate(line):
        live.env.backend.advance_clock(1)
        if number == 20:
            await watcher.order("vote", move=str(move))
            await player.order("hint")
        assert await player.move(move) is None
        await watcher.sees(revision=number + 1)
    assert watcher.table["ending"]["result"] == "ann won!"

    positions = list(positions_along(rules, deal.start(rules), line))
    for text in player.frames + watcher.frames:
        frame = orjson.loads(text)
        seen = cards_seen(rules, positions[frame.get("revision", 0)])
        frame.pop("guide", None)  # Its example is the same for every deal.
        named = set(re.findall("(?:10|[2-9AJQK])[♤♥♦♧]", str(frame)))
        assert named <= {label(card) for card in PACK if seen[card]}
        assert deal.code not in text
        assert format_cards(deal.deck[:3]) not in text
        if piles := frame.get("piles"):
            shown = (UNSEEN if card is None else card for pile in piles.values() for card in pile)
            assert Counter(shown) == seen
            assert all(seen[card] for card, _ in frame["talon"])
            assert all(seen[move["card"]] for move in frame["moves"] if "card" in move)


async def test_two_deals_that_look_alike_are_sent_alike(live):
    """Whatever the fields are called, none can depend on what is hidden."""
    rules, deck = KLONDIKE[3], winning_deal(KLONDIKE[3]).deck
    swapped = deck[:1] + deck[-1:] + deck[2:40] + deck[40:-1][::-1] + deck[1:2]
    heard = []
    for who, deal in ((live.ann, Deal(deck, "one")), (live.bob, Deal(swapped, "other"))):
        table, _ = await live.deal(who, rules, deal)
        page = await live.sit(table)
        for _ in range(3):
            await page.move(DRAW)
        await page.order("hint")
        masked = (re.sub(r'"(id|now|startedAt)":"?\d+"?', "", text) for text in page.frames)
        heard.append(list(masked))
    assert heard[0] == heard[1]


async def ask_for_link(live, who, table, game):
    return await live.forge(who, table, f"sol:live:{game.id}:0:")


async def test_a_private_table_is_its_players_alone(live):
    public, _ = await live.deal(live.bob, FREECELL)
    table, _ = await live.deal(live.ann, KLONDIKE[1], private=True)
    assert (await live.sit(table)).table["role"] == "player"
    answer = await ask_for_link(live, live.bob, public, await table.game())
    assert "someone else's table" in answer.text


async def test_a_spectator_loses_sight_of_a_table_that_moves_to_another_channel(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    watcher, unopened = await live.sit(table, live.bob), await live.link(table, live.cat)
    moved = await live.slash(live.ann, "resume", place=live.guild.create_text_channel("staff"))
    await moved.press("Draw")
    assert "moved to where you can't see" in (await watcher.until("goodbye"))["reason"]
    assert watcher.table["count"] == 0
    for page in (await live.client().connect(watcher.session), await live.client().enter(unopened)):
        assert list(page.latest) == ["away"]


async def test_a_spectator_does_not_follow_to_a_new_game_that_is_private(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    player, watcher = [await live.sit(table, who) for who in (live.ann, live.bob)]
    elsewhere = (live.guild.create_text_channel("games").id,)
    await live.services.servers.set_up(live.guild.id, public_channels=elsewhere)
    await player.socket.send_json(player.draft("new", variant=FREECELL.key, public=True))
    await player.until("closed")
    assert (await player.connect()).latest["hello"]["title"] == "FreeCell"
    await watcher.connect()
    assert "away" in watcher.latest
    assert watcher.table["id"] == str((await table.game()).id)


async def test_the_core_keeps_a_daily_on_the_buttons(live):
    await live.stock(KLONDIKE[1])
    table = await live.slash(live.ann, "daily")
    game = await table.game()
    assert "Live table" not in table.buttons
    assert "with the buttons" in (await ask_for_link(live, live.ann, table, game)).text
    assert "someone else's" in (await ask_for_link(live, live.bob, table, game)).text

    request = Request(0, live.ann.id, live.guild.id, live.channel.id, game.updated_at, live=True)
    with pytest.raises(Refusal, match="with the buttons"):
        await live.services.play.move(game, request, DRAW)
    assert (await table.game()).moves == 0


async def test_erasing_a_member_erases_their_passes(any_live):
    table, _ = await any_live.deal(any_live.ann, KLONDIKE[1])
    player, watcher = [await any_live.sit(table, who) for who in (any_live.ann, any_live.bob)]
    stored = await any_live.database.fetch("SELECT * FROM live_passes")
    assert watcher.session not in str([tuple(row) for row in stored])

    await any_live.services.privacy.erase(any_live.bob.id)
    assert list((await any_live.client().connect(watcher.session)).latest) == ["goodbye"]
    await any_live.services.privacy.erase(any_live.ann.id)
    await player.until("closed")
    assert "goodbye" in (await any_live.client().connect(player.session)).latest
    assert not await any_live.database.fetch("SELECT * FROM live_passes")
