"""A crowd clicks on a schedule, for as little CPU as it can, since it shares the bot's cores.

Through the tests' aiohttp server, a flood cost the generator more than it cost the bot to refuse.
"""

import asyncio
import re
from collections import deque
from functools import partial
from statistics import quantiles
from time import perf_counter
from typing import NamedTuple

import orjson

from benchmarks.rig import Regular
from tests.support.loopback import Interaction, LoopbackDiscord, fields_of
from tests.support.process import ANSWER_SECONDS

TICK_SECONDS = 0.002
_CALLBACK = re.compile(
    rb"POST /api/interactions/(\d+)/\w+/callback(\?)?.*?Content-Length: (\d+).*?\r\n\r\n", re.DOTALL
)
_TAKEN = b"HTTP/1.1 204 No Content\r\n\r\n"
_ECHO = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%b"
_TEXT_FRAME = b"\x81\x7e"
"""A WebSocket frame starts so, before a length of two bytes."""


class _Callbacks(asyncio.Protocol):
    """Takes interactions' callbacks itself, and hands a connection to aiohttp for anything else."""

    def __init__(self, discord: "QuickDiscord") -> None:
        self._discord, self._received = discord, b""

    def connection_made(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        data = self._received + data
        if not (head := _CALLBACK.match(data)):
            self._transport.set_protocol(handler := self._discord.handler())
            handler.connection_made(self._transport)
            handler.data_received(data)
        elif len(data) < head.end() + int(head[3]):
            self._received = data
        else:
            self._received, interaction = b"", self._discord.interactions[int(head[1])]
            reply = self._discord.take(interaction, fields_of(data[head.end() :]))
            echo = head[2] and orjson.dumps(reply)
            self._transport.write(_ECHO % (len(echo), echo) if echo else _TAKEN)


class QuickDiscord(LoopbackDiscord):
    """It has one shard, and injects no faults."""

    def protocol(self) -> asyncio.Protocol:
        return _Callbacks(self)

    def handler(self) -> asyncio.Protocol:
        return super().protocol()

    async def _gateway(self, request):
        self.gateway = request.transport
        return await super()._gateway(request)


class Outcome(NamedTuple):
    served: list[float]
    refused: list[float]
    seconds: float = 0
    """It took this long until the last click was answered."""

    @property
    def p99(self) -> float:
        return quantiles(self.served, n=100)[-1]


class Crowd:
    def __init__(self, discord: QuickDiscord, players: list[Regular]) -> None:
        self._discord, self._idle = discord, deque(players)
        self._unplayed: dict[Regular, tuple[int, bytes]] = {}
        """Each player's last click is kept with its id, to send again if it is turned away."""

    async def offer(self, rate: float, clicks: int) -> Outcome:
        """Clicks keep to the schedule whatever the bot does, and are timed from when due."""
        outcome, began = Outcome([], []), perf_counter()
        schedule = deque(began + number / rate for number in range(clicks))
        patience = asyncio.timeout(3 * clicks / rate + ANSWER_SECONDS)
        async with patience, asyncio.TaskGroup() as deals:
            while len(outcome.served) + len(outcome.refused) < clicks:
                frames = []
                while self._idle and schedule and schedule[0] <= perf_counter():
                    click, event = self._click(player := self._idle.popleft())
                    note = partial(self._note, outcome, deals, player, click, schedule.popleft())
                    click.answered.add_done_callback(note)
                    frames += _TEXT_FRAME, len(event).to_bytes(2), event
                self._discord.gateway.write(b"".join(frames))
                await asyncio.sleep(TICK_SECONDS)
            return outcome._replace(seconds=perf_counter() - began)

    def _click(self, player: Regular) -> tuple[Interaction, bytes]:
        discord = self._discord
        click = discord.begin(player.guild_id, player.table)
        if last := self._unplayed.get(player):
            event = last[1].replace(b"%d" % last[0], b"%d" % click.id)
        else:
            payload = discord.describe(click, player.user_id, player.choose())
            event = discord.event("INTERACTION_CREATE", payload)
        self._unplayed[player] = click.id, event
        return click, event

    def _note(
        self,
        outcome: Outcome,
        deals: asyncio.TaskGroup,
        player: Regular,
        click: Interaction,
        due: float,
        answer: asyncio.Future,
    ) -> None:
        del self._discord.interactions[click.id]
        refused = answer.result()["content"]
        (outcome.refused if refused else outcome.served).append((perf_counter() - due) * 1000)
        if not refused:
            del self._unplayed[player]
        if refused or not player.is_done:
            self._idle.append(player)
        else:
            deals.create_task(self._deal_again(player))

    async def _deal_again(self, player: Regular) -> None:
        while (await player.sit()).table["content"]:  # noqa: ASYNC110
            await asyncio.sleep(0.5)
        self._idle.append(player)
