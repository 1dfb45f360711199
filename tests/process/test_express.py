"""First answers go by a lean client of our own: in a flood, over TLS, and to an awkward server."""

import asyncio
import ssl
from contextlib import asynccontextmanager, closing, suppress

import pytest
import trustme
from yarl import URL

from bot import express
from bot.gateway.traffic import MAX_WORKING
from tests.support.loopback import Fault, LoopbackDiscord
from tests.support.process import BotProcess, Player, until


async def test_every_click_of_a_flood_is_played_or_told_that_the_bot_is_busy(tmp_path):
    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path) as bot:
        players = [await Player(discord, n + 1).deal(deal="a") for n in range(MAX_WORKING + 40)]
        # The second flood finds the first one's connections.
        for faults in ([], [Fault(429), Fault(lost=True), Fault(502)]):
            discord.faults.extend(faults)
            async with bot.frozen():
                clicks = [await player.send("Draw") for player in players]
            answers = await asyncio.gather(*map(Player.answer, players, clicks))
            told = [answer for answer in answers if "busy" in answer["content"]]
            assert 0 < len(told) <= 40
            assert all(answer["flags"] == 64 for answer in told)
            assert [len(click.posts) for click in clicks].count(1) == len(told)
        assert "Traceback" not in bot.log


NO_CONTENT = b"HTTP/1.1 204 No Content\r\n\r\n"
CHUNKED = (
    b"HTTP/1.1 429 Too Many Requests\r\nContent-Type: application/json\r\nvia: 1.1 google\r\n"
    b'Transfer-Encoding: chunked\r\n\r\n4\r\n{"a"\r\n3\r\n:1}\r\n0\r\n\r\n'
)


@asynccontextmanager
async def scripted(*replies, tls=None):
    """Yields a client, and for each request the number of its connection. None is no reply."""
    left, connections, used = list(replies), [], []

    async def serve(reader, writer):
        connections.append(writer)
        with closing(writer), suppress(EOFError, OSError):
            while await reader.readuntil(b"\r\n\r\n{}"):
                used.append(connections.index(writer))
                reply = left.pop(0) or b""
                for start in range(0, len(reply), 7):
                    writer.write(reply[start : start + 7])
                    await asyncio.sleep(0)
                if reply.endswith(b"..."):
                    return

    async with await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls) as server:
        port = server.sockets[0].getsockname()[1]
        base = URL.build(scheme="https" if tls else "http", host="127.0.0.1", port=port)
        with closing(express.Express(base, "test")) as client:
            yield lambda: client.post("/callback", "application/json", b"{}"), used


async def test_answers_that_come_in_pieces_are_read_whole_on_one_connection():
    async with scripted(CHUNKED, NO_CONTENT) as (post, used):
        limited, taken = await post(), await post()
    assert (limited.status, limited.reason) == (429, "Too Many Requests")
    assert (limited.headers["Via"], await limited.text("utf-8")) == ("1.1 google", '{"a":1}')
    assert (taken.status, taken.body, len(taken.headers), used) == (204, b"", 0, [0, 0])


@pytest.mark.parametrize("reply", [b"Not HTTP", b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n..."])
async def test_a_garbled_or_cut_answer_is_a_dropped_connection(reply):
    async with scripted(reply, NO_CONTENT) as (post, used):
        with pytest.raises(ConnectionError):
            await post()
        assert ((await post()).status, used) == (204, [0, 1])


async def test_a_connection_is_not_used_again_once_given_up_on_closing_or_old(monkeypatch):
    closes = b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n"
    async with scripted(None, closes, NO_CONTENT, NO_CONTENT) as (post, used):
        unanswered = asyncio.create_task(post())
        await until(lambda: used)
        unanswered.cancel()
        await post(), await post()
        monkeypatch.setattr(express, "SILENT_SECONDS", -1)
        await post()
    assert used == [0, 1, 2, 3]


async def test_a_request_that_is_never_answered_does_not_wait_for_ever(monkeypatch):
    async with scripted(None, NO_CONTENT) as (post, used):
        unanswered = asyncio.create_task(post())
        await until(lambda: used)
        monkeypatch.setattr(express, "SILENT_SECONDS", -1)
        assert (await post()).status == 204
        with pytest.raises(ConnectionError):
            await unanswered


@pytest.mark.parametrize(
    ("name", "trusted"), [("127.0.0.1", True), ("127.0.0.1", False), ("other.test", True)]
)
async def test_tls_is_spoken_only_to_the_host_that_a_trusted_certificate_names(
    tmp_path, monkeypatch, name, trusted
):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(tls)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    async with scripted(NO_CONTENT, NO_CONTENT, tls=tls) as (post, used):
        if trusted and name == "127.0.0.1":
            assert ((await post()).status, (await post()).status, used) == (204, 204, [0, 0])
        else:
            with pytest.raises(ssl.SSLCertVerificationError):
                await post()
