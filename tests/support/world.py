"""The real bot runs here on a real database, in a SimCord server with a few members."""

import logging
from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import patch

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.components import walk_components

from bot.cli.demo.simulation import locales
from bot.gateway import clock
from bot.gateway.client import SolitaireBot
from bot.gateway.clock import CLOCK, DiscordClock
from bot.gateway.suit_emojis import SuitEmojis
from bot.settings import Settings
from bot.storage import games
from bot.storage.schema import opened
from bot.workers.renderer import Renderer
from cogs.common.controls import Control
from cogs.posted.keeper import Keeper
from engine.moves import DRAW, Area
from tests.support.core import Core, at_full_priority
from tests.support.easel import Easel

LOSE_MESSAGES = """UPDATE posts SET due_at = 0, shown = '', message_id = NULL,
    claimed_at = message_id / 4194304 + 1420070400000 WHERE message_id IS NOT NULL"""
"""This leaves each post as if its sender had died before noting the message."""


async def _leave_the_signs(_emojis):
    pass


async def _in_english(tree):
    return [command.to_dict(tree) for command in tree.get_commands()]


class World(Core):
    translates_commands = False
    """SimCord takes longer to copy five languages' commands than most tests take to run."""
    draws_everything = False
    """Otherwise a picture or a film is drawn only when a test asks for its file."""
    has_suit_emojis = False
    """Without them, a card's button is found by its plain name."""

    def __init__(self, url, **settings):
        super().__init__(url)
        self.settings = Settings.model_construct(shard_count=1, **settings)

    async def __aenter__(self):
        await super().__aenter__()
        self.admin = self.guild.add_member(self.env.create_user("admin"), roles=[self._managers])
        await self.one_move_a_press(self.admin.id)
        return self

    async def _open_server(self):
        self.locales = {}
        """It holds members' locales, by id."""
        self.enter_context(locales(lambda user_id: self.locales.get(user_id, "en-US")))
        self.easel = Easel(at_full_priority)
        if not self.draws_everything:
            self.enter_context(patch("bot.workers.pool.run_in_process", self.easel.run_in_process))
            self.enter_context(patch.object(Renderer, "picture", self.easel.picture))
        # On a busy machine this timer would fire, and move the clock. `tests/process` covers it.
        self.enter_context(patch("cogs.common.feature.DEFER_AFTER_SECONDS", 3600))
        # The limiter goes by real time, of which a test spends little on its hours and days.
        self.enter_context(patch("bot.gateway.limiter.BURST", 10**9))
        if not self.translates_commands:
            self.enter_context(patch("bot.gateway.command_sync.translated_commands", _in_english))
        if not self.has_suit_emojis:
            self.enter_context(patch.object(SuitEmojis, "refresh", _leave_the_signs))
        self._storage = await self.enter_async_context(AsyncExitStack())
        self.env = simcord.Env(await self._new_bot(), settle_timeout=60)
        # SimCord's clock reaches only the work that it starts, and tests start some themselves.
        self.enter_context(patch("bot.gateway.clock.utcnow", self.env.now))
        # The clock is global, and must forget what it learnt in an earlier test.
        self.enter_context(patch.multiple(CLOCK, **vars(DiscordClock())))
        await self.env.start()
        self.callback(self.env.raise_errors)
        self.push_async_callback(self.env.shutdown)
        self.push_async_callback(lambda: self.bot.close())
        self.guild = self.env.create_guild("Card Room")
        self.channel = self.guild.create_text_channel("solitaire")
        self._managers = self.guild.create_role(
            "Admins", permissions=discord.Permissions(manage_guild=True)
        )

    async def _new_bot(self):
        self.database = await self._storage.enter_async_context(opened(self.url))
        self.bot = SolitaireBot(self.settings, self.database)
        self._use(self.bot.services)
        # SimCord would otherwise work out, several times a click, why each routine is waiting.
        wait_for = self.bot.wait_for
        self.bot.wait_for = lambda *event, **options: self.env.external_wait(
            wait_for(*event, **options), reason="A routine waits for its next round."
        )
        return self.bot

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    def now(self):
        return self.env.now()

    def advance_clock(self, seconds):
        self.env.backend.advance_clock(seconds)

    @asynccontextmanager
    async def redrawn_once(self, game):
        """The game's message follows a run of moves only at its end."""
        with Keeper.of(self.bot).holding(game.post.key):
            yield
        await self.catch_up()

    async def restart(self, after=0):
        """Start a new client on new connections, `after` some seconds."""
        await self.bot.close()
        await self._storage.aclose()
        self.advance_clock(after)
        await self.env.restart_bot(await self._new_bot())

    async def skip(self, seconds):
        """Jump ahead, and run each routine once. `advance_time` would run every round between."""
        before = clock.now()
        self.advance_clock(seconds)
        await self.services.dailies.note_running(before, clock.now())
        for routine in self.bot.routines.values():
            await routine.work()
        await self.catch_up()

    async def catch_up(self):
        """Have the keeper do now what its next sweep would."""
        await self.bot.outbox.drain()
        await Keeper.of(self.bot).sweep()
        await self.bot.outbox.drain()

    async def slash(self, who, command, *, place=None, **options):
        name = command if command.startswith("solitaire") else f"solitaire {command}"
        return self.answer(await who.slash(place or self.channel, name, **options), who)

    async def deal(self, who, rules, deal=None, **options):
        """Return a ranked table on a known deal, and the line that wins it."""
        deal = await self.stock(rules, deal)
        variant = dict([rules.option] if rules.option else [])
        return await self.slash(who, "new", game=rules.game, **variant, **options), deal.solution

    def answer(self, result, who):
        assert result.acknowledged
        if result.modal:
            return None
        # An admin's first use is followed by an offer to set up, which is not its answer.
        followups = (Message(self, each, who) for each in result.followups)
        answers = [each for each in followups if "sol:posthere:" not in str(each.parts)]
        return answers[-1] if answers else Message(self, result.response, who)

    def last_post(self, who=None, channel=None):
        viewer = who or self.ann
        public = [m for m in (channel or self.channel).history() if not m.flags.ephemeral]
        return Message(self, public[-1], viewer)

    def emit_click(self, who, message, custom_id, *values):
        """Click without the client's checks or a wait, as a stale, doubled or forged click does."""
        backend = self.env.backend
        data = {
            "custom_id": custom_id,
            "component_type": 3 if values else 2,
            "values": list(values),
        }
        record, payload = interactions.base_payload(
            backend,
            type=3,
            channel_id=message.channel_id,
            guild_id=self.guild.id,
            user_id=who.id,
            data=data,
        )
        record.source_message_id = message.id
        stored = serializers.message_payload(backend, message.stored)
        backend.emit("INTERACTION_CREATE", {**payload, "message": stored})
        return simcord.InteractionResult(self.env, record)

    async def forge(self, who, message, custom_id, *values):
        result = self.emit_click(who, message, custom_id, *values)
        await self.env.settle()
        return self.answer(result, who)

    def requests(self, method, fragment):
        return [r for r in self.env.http_requests if r.method == method and fragment in r.path]


class Message:
    """One member sees and uses a message through this. It always shows the present contents."""

    def __init__(self, world, message, who):
        self.world, self.who, self._handle = world, who, message
        self.id = message.id
        self.channel_id = getattr(message, "channel_id", None) or message.channel.id
        self.check_limits()

    @property
    def stored(self):
        return self.world.env.backend.get_message(self.channel_id, self.id)

    @property
    def exists(self):
        return self.id in self.world.env.backend.messages.get(self.channel_id, ())

    @property
    def parts(self):
        return list(walk_components(self.stored.components))

    @property
    def text(self):
        return "\n".join(
            filter(None, [self.stored.content, *(p.get("content") for p in self.parts)])
        )

    @property
    def private(self):
        return self.stored.is_ephemeral

    @property
    def buttons(self):
        return {part["label"]: part for part in self.parts if part["type"] == 2}

    @property
    def rows(self):
        """List each row of controls by its labels. A menu's label is its placeholder."""
        rows = (part["components"] for part in self.parts if part["type"] == 1)
        return [[each.get("label") or each["placeholder"] for each in row] for row in rows]

    def styled(self, style):
        return [label for label, button in self.buttons.items() if button["style"] == style.value]

    @property
    def menu(self):
        return next(part for part in self.parts if part["type"] in (3, 5))

    @property
    def options(self):
        return {option["value"]: option["label"] for option in self.menu["options"]}

    async def file(self):
        upload = self.world.env.backend.cdn.get(self.stored.attachments[0]["url"])
        return await self.world.easel.look_at(upload)

    def id_of(self, label):
        return self.buttons[label]["custom_id"]

    async def game(self):
        custom_id = next(part["custom_id"] for part in self.parts if "custom_id" in part)
        return await games.load(self.world.database, Control.parse(custom_id).subject)

    def by(self, who):
        return Message(self.world, self._handle, who)

    async def press(self, *labels):
        """Returns the last answer: this message if it was redrawn, or else the new one."""
        for label in labels:
            answer = self.world.answer(await self.who.click(self._handle, label=label), self.who)
        return answer

    async def tap(self, *piles):
        """Press numbered piles, as on a table with guides off or one that a release posted."""
        for pile in piles:
            game = await self.game()
            answer = await self.world.forge(
                self.who, self, f"sol:tap:{game.id}:{game.revision}:{pile}"
            )
        return answer

    async def choose(self, *values):
        result = await self.who.select(self._handle, values, custom_id=self.menu["custom_id"])
        return self.world.answer(result, self.who)

    async def play(self, line, seconds_a_move=0):
        await self.world.one_move_a_press(self.who.id)
        for move in line:
            self.world.advance_clock(seconds_a_move)
            if move == DRAW:
                await self.press("Draw")
                continue
            if move.target.area is Area.CELL or "to a space" in str(self.options):
                # The menu offers one cell and one space, but any released token still plays.
                await self.world.forge(self.who, self, self.menu["custom_id"], str(move))
                continue
            for page in [value for value in self.options if value.startswith("page-")]:
                if str(move) not in self.options:
                    if "page-0" in self.options:
                        await self.choose("page-0")
                    await self.choose(page)
            await self.choose(str(move))

    def check_limits(self):
        """Check the limits that discord.py leaves to Discord, and that nobody is pinged unasked."""
        parts, text = self.parts, self.text
        ids = [part["custom_id"] for part in parts if "custom_id" in part]
        assert len(parts) <= 40
        assert len(set(ids)) == len(ids)
        assert all(len(custom_id) <= 100 for custom_id in ids)
        assert len(text) <= 4000
        assert not set("♠♣") & set(text)
        may_notify = ("sol:duelplay:", "sol:seat:")  # A duel's challenge, and a race's start.
        assert not self.stored.ping_user_ids or any(each.startswith(may_notify) for each in ids)


def outage():
    """While it lasts, no edit through a channel reaches Discord."""
    return patch("cogs.common.channel.edit", side_effect=OSError("Discord is down"))


def assert_no_crash(caplog):
    """The bot catches its own bugs and apologises, so a test must look in the log for them."""
    crashes = [r for r in caplog.get_records("call") if r.exc_info and r.levelno >= logging.ERROR]
    assert not [record.exc_info for record in crashes]
