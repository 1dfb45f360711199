"""Each bad request gets a clear answer, and changes nothing."""

import asyncio
import socket

import aiohttp
import orjson
import pytest

from bot.errors import HostError
from bot.settings import load_settings
from engine.cards import parse_cards
from engine.deals import Deal
from engine.games import CAST_OUT_NINES, KLONDIKE
from engine.moves import DRAW
from tests.support.live import WAIT_SECONDS, Client
from tests.support.rigged import rigged
from tests.web.conftest import LiveWorld
from web import sockets

SPENT = "This link has been used, has expired or is not whole. Press Live table for another."


@pytest.fixture
async def table(live):
    return (await live.deal(live.ann, KLONDIKE[1]))[0]


async def test_a_link_works_once_even_for_two_at_the_same_moment(any_live):
    table, _ = await any_live.deal(any_live.ann, KLONDIKE[1])
    link = await any_live.link(table)
    answers = await asyncio.gather(*(any_live.client().knock(link) for _ in range(4)))
    assert sorted(status for status, _ in answers) == [200, 403, 403, 403]
    assert await any_live.client().knock(link) == (403, {"refusal": SPENT})


async def test_an_altered_or_expired_link_is_refused(live, table):
    link, client = await live.link(table), live.client()
    for altered in (link[:-1], link + "a", link.swapcase(), "#", "#猫' OR 1=1"):
        assert await client.knock(altered) == (403, {"refusal": SPENT})
    assert list((await client.connect(link.partition("#")[2])).latest) == ["goodbye"]
    live.env.backend.advance_clock(5 * 60 + 1)
    assert await client.knock(link) == (403, {"refusal": SPENT})


async def test_a_session_ends_even_while_its_page_is_open(live, table):
    player, watcher = [await live.sit(table, who) for who in (live.ann, live.bob)]
    assert (await live.client().knock(f"#{player.session}"))[0] == 403
    live.env.backend.advance_clock(2 * 3600 + 1)
    await live.sit(table, live.cat)
    await watcher.until("closed")
    assert "press Live table" in (await watcher.connect()).latest["goodbye"]["reason"]
    assert await player.move(DRAW) is None


async def test_a_second_window_takes_over_from_the_first(live, table):
    first = await live.sit(table)
    second = await live.client().connect(first.session)
    assert "another window" in (await first.until("goodbye"))["reason"]
    assert await second.move(DRAW) is None


async def test_a_foreign_origin_is_refused_and_does_not_spend_the_link(live, table):
    link, url = await live.link(table), live.settings.web_url
    for origin in ("https://other.example", "null", f"{url}0", "https://None.discordsays.com"):
        refusal = {"refusal": f"This page works only at {url}."}
        assert await live.client().knock(link, Origin=origin) == (403, refusal)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await live.http.ws_connect(f"{url}/api/socket", origin=origin)
    assert (await live.client().knock(link))[0] == 200


async def test_a_spectator_can_do_nothing_to_the_game(live, table):
    watcher, before = await live.sit(table, live.bob), await table.game()
    for act in ("move", "take", "undo", "redo", "hint", "finish"):
        assert "Only the player can do that" in await watcher.order(act, move="d")
    assert "isn't legal" in await watcher.order("vote", move="t1>t1")
    assert await table.game() == before


async def test_malformed_messages_are_refused(live, table):
    page, before = await live.sit(table), await table.game()
    good = page.draft("move", move="d")
    changes = (
        *({"act": "win"}, {"revision": "0"}, {"revision": -1}, {"revision": 2**63}, {"user": 1}),
        *({"move": move} for move in ("", "s>", "sAS KS>t1", "t0>t1", "猫", ["d"], None)),
        {"act": "new", "variant": "poker"},
        {"act": "new", "variant": "freecell", "giveUp": {"game": "9" * 19, "revision": 0}},
        {"act": "why"},
        {"act": "why", "drop": {"from": "t1", "to": "c1", "size": 1}},
    )
    texts = ("", "{", "[]", "null", "[" * 900, *(orjson.dumps(good | c).decode() for c in changes))
    for text in (*texts, b"\xff\x00"):
        await (page.socket.send_str if isinstance(text, str) else page.socket.send_bytes)(text)
        assert "don't understand" in (await page.until("done"))["refusal"], text
    assert await table.game() == before

    for move in ("t99>t1", "c1>f9", "sAS>t99"):
        await page.move(move)
        assert page.table["status"][0] == "Nothing moved."
    await page.move("t1>t2x99")
    assert page.table["status"][0] == "Those cards don't move together:"
    assert await page.order("move", move="d", game="1") is not None
    assert (await table.game()).position == before.position


async def test_an_order_that_comes_twice_is_played_once(live, table):
    page = await live.sit(table)
    order = page.draft("move", move="d")
    for _ in range(2):
        await page.socket.send_json(order)
    assert [(await page.until("done"))["stale"] for _ in range(2)] == [False, True]
    assert (await table.game()).moves == 1


async def test_oversized_messages_are_refused(live, table):
    page = await live.sit(table)
    await page.socket.send_json(page.draft("move", move="d", variant="x" * 2000))
    assert (await page.until("closed"))["code"] == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert (await table.game()).moves == 0
    status, answer = await live.client().knock("#" + "x" * 2000)
    assert (status, "too long" in answer["refusal"]) == (413, True)


async def test_too_frequent_orders_are_refused_until_they_slow_down(live, table):
    page, played = await live.sit(table), 0
    while not (refusal := await page.move(DRAW)):
        played += 1
        assert played < 500
    assert "too many" in refusal
    assert (await table.game()).moves == played >= 40
    live.env.backend.advance_clock(1)
    assert await page.move(DRAW) is None


async def test_a_full_house_still_lets_the_player_in(live, table, monkeypatch):
    monkeypatch.setattr(sockets, "MAX_VISITORS", 1)
    _, cat, ann = [await live.sit(table, who) for who in (live.bob, live.cat, live.ann)]
    assert "Too many people" in cat.latest["goodbye"]["reason"]
    assert ann.table["role"] == "player"


def narrow_socket(address):
    narrow = socket.socket(*address[:3])
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    return narrow


class PausableConnector(aiohttp.TCPConnector):
    """It keeps its last transport for a test to pause."""

    async def connect(self, *arguments, **options):
        connection = await super().connect(*arguments, **options)
        self.transport = connection.transport
        return connection


async def test_a_spectator_who_reads_nothing_is_dropped_while_the_player_goes_on(live, table):
    connector = PausableConnector(socket_factory=narrow_socket)
    async with aiohttp.ClientSession(connector=connector) as http:
        slow = await Client(http, live.settings.web_url).enter(await live.link(table, live.bob))
        connector.transport.pause_reading()
        player = await live.sit(table)
        await player.sees(type="audience", count=1)
        while player.latest["audience"]["count"]:
            live.env.backend.advance_clock(0.06)
            assert await player.move(DRAW) is None
            assert player.table["count"] < 1000
        connector.transport.resume_reading()
        assert (await slow.until("closed"))["code"] != aiohttp.WSCloseCode.OK


async def test_a_drop_that_is_not_legal_gets_its_reason_and_changes_nothing(live):
    deal = rigged(KLONDIKE[3], tops="8S 8C 2D 2H 4D 4H 6D", stock="QS 7H 9D")
    table, _ = await live.deal(live.ann, KLONDIKE[3], deal)
    page = await live.sit(table)

    async def why(source, target, size=1):
        return await page.order("why", drop={"from": source, "to": target, "size": size})

    assert "can't bring" in await why("s", "t1", 3)  # It would give away an unseen card.
    for _ in range(9):
        await page.move(DRAW)
    before = await table.game()
    assert "8♤" in await why("t1", "t2")
    assert await why("t3", "f1") == await why("t3", "f3")
    assert "9♦" in await why("s", "t1", 3)
    assert "can't bring" in await why("s", "t1", 2)
    assert await table.game() == before


async def test_a_drop_on_one_of_two_foundations_of_a_suit_gets_that_piles_reason(live):
    tops, pack = parse_cards("9H 8H"), CAST_OUT_NINES.pack
    deal = Deal(tops + pack.replace(tops[::-1], b"", 1), "rigged")
    page = await live.sit((await live.deal(live.ann, CAST_OUT_NINES, deal))[0])
    assert await page.move("t1>f2") is None
    for pile, wanted in (("f2", "10♥"), ("f6", "9♥"), ("f1", "10♥")):
        reason = await page.order("why", drop={"from": "t2", "to": pile, "size": 1})
        assert f"needs {wanted}" in reason


HALF_A_POST = "POST /api/link HTTP/1.1\r\nHost: a\r\nOrigin: {}\r\nContent-Length: 9\r\n\r\n"


async def test_a_connection_that_asks_for_nothing_is_closed(sqlite_url, monkeypatch, caplog):
    async def wait_to_be_closed(sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", live.settings.web_port)
        writer.write(sent.format(live.settings.web_url).encode())
        await asyncio.wait_for(reader.read(), WAIT_SECONDS)
        writer.close()

    for module in ("bot.listening", "web.server", "web.sockets"):
        monkeypatch.setattr(f"{module}.PATIENCE_SECONDS", 0.6)
    async with LiveWorld(sqlite_url) as live:
        page = await live.sit((await live.deal(live.ann, KLONDIKE[1]))[0])
        openings = ("", "GET / HT", "GET / HTTP/1.1\r\nHost: a\r\n\r\n", HALF_A_POST)
        await asyncio.gather(*map(wait_to_be_closed, openings))
        assert await page.move(DRAW) is None
    assert "Traceback" not in caplog.text


async def test_a_name_cannot_turn_the_pages_words_round(live):
    eve = live.member("\N{RIGHT-TO-LEFT OVERRIDE}eve \N{POP DIRECTIONAL ISOLATE}שלום")
    table, _ = await live.deal(eve, KLONDIKE[1])
    watcher = await live.sit(table, live.cat)
    assert watcher.table["standing"].startswith("\u2068eve שלום\u2069 · ")
    await watcher.order("cheer")
    await watcher.sees(cheerers=["\u2068猫 @everyone\u2069"])
    await watcher.sees(type="audience", names=["\u2068猫 @everyone\u2069"])


async def test_the_page_is_served_under_a_strict_policy(live):
    async with live.http.get(live.settings.web_url) as page:
        policy = page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "no-referrer"
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    async with live.http.get(f"{live.settings.web_url}/api/activity") as absent:
        assert absent.status == 404


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"WEB_PORT": "8470"}, "both WEB_URL and WEB_PORT"),
        ({"WEB_URL": "https://cards.example"}, "both WEB_URL and WEB_PORT"),
        ({"WEB_URL": "cards.example", "WEB_PORT": "1"}, "WEB_URL: must be an address"),
        ({"WEB_URL": "https://cards.example/#a", "WEB_PORT": "1"}, "WEB_URL: must be a plain"),
        ({"DISCORD_CLIENT_SECRET": "s"}, "needs WEB_URL"),
    ],
)
def test_half_made_settings_are_refused(monkeypatch, settings, complaint):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(HostError, match=complaint):
        load_settings()
