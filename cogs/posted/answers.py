"""Answers an interaction with a post. The message that shows it becomes its live one."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeAlias, TypeVar

import discord

from bot.errors import Refusal, Stale
from bot.gateway.limiter import Urgency
from bot.model.posts import TABLE, Post, PostKey
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.posted.courier import Token
from cogs.posted.hold import Hold
from cogs.posted.keeper import Keeper
from cogs.posted.showing import Showing
from engine.message import _

T = TypeVar("T")
Read: TypeAlias = Callable[[], Awaitable[tuple[Post, Showing]]]


async def send_post(reply: Reply, key: PostKey) -> None:
    """Answer with the first message of a post that has just been added."""
    reply.has_saved = True
    await send_anew(reply, key, partial(_read, reply, key), private=False)


async def update_post(reply: Reply, key: PostKey, change: Callable[[], Awaitable[T]]) -> T:
    """Make a change, and answer by redrawing the post that was pressed."""
    async with reply.bot.traffic.turn(key):
        with pressing(reply, key):
            outcome = await change()
            await redraw_pressed(reply, key, partial(_read, reply, key))
    return outcome


async def send_film(reply: Reply, key: PostKey) -> None:
    """Show the asker a post's film, for a result that has none attached."""
    post, showing = await _read(reply, key)
    if post.channel_id != reply.request.channel_id or not showing.film:
        raise Refusal(_("There is no replay of that here."))
    reply.services.limits.searches.spend(reply.request)
    filmed = await showing.film(reply.say)
    await reply.send(Screen(filmed.heading, picture=filmed.picture), private=True)


async def reach_through(reply: Reply, post: Post) -> None:
    """Acknowledge a press on a post, so that its token can edit what the channel cannot."""
    await reply.defer()
    await _keep_token(reply, post._replace(message_id=reply.message_id), reply.on_private_message)


async def until_sent(reply: Reply, post_id: int) -> None:
    """Members see a message, and can press it, before Discord tells the bot where it is."""
    await reply.bot.traffic.wait_for(("sending", post_id))


@contextmanager
def pressing(reply: Reply, key: PostKey) -> Iterator[Hold]:
    with Keeper.of(reply.bot).holding(key) as hold:
        changes = hold.changes
        try:
            yield hold
        finally:  # An act can fail after its commit, and then only the feed knows of that.
            reply.has_saved |= hold.changes > changes


async def send_anew(reply: Reply, key: PostKey, read: Read, *, private: bool) -> None:
    async with reply.bot.traffic.turn(("sending", key.id)):
        with Keeper.of(reply.bot).holding(key) as hold, hold.sending():
            post, showing = await read()
            message_id = await reply.send(showing.screen, private=private)
            await _make_live(reply, post, showing, message_id, private=private)


async def redraw_pressed(reply: Reply, key: PostKey, read: Read) -> None:
    with Keeper.of(reply.bot).holding(key) as hold, hold.sending():
        post, showing = await read()
        message_id = await reply.update(showing.screen) or reply.message_id
        await _make_live(reply, post, showing, message_id, private=reply.on_private_message)


async def take_over_pressed(reply: Reply, key: PostKey, read: Read) -> None:
    """Show a post in the pressed message, which was another's."""
    async with reply.bot.traffic.turn(("sending", key.id)):
        await redraw_pressed(reply, key, read)


async def _read(reply: Reply, key: PostKey) -> tuple[Post, Showing]:
    post = await reply.services.posts.load(key)
    if not (post and (showing := await Keeper.of(reply.bot).kept[key.kind](post))):
        raise Stale
    return post, showing


async def _make_live(
    reply: Reply, old: Post, showing: Showing, message_id: int | None, *, private: bool
) -> None:
    keeper, request = Keeper.of(reply.bot), reply.request
    seen_in = 0 if private else request.guild_id or 0
    post = old._replace(guild_id=seen_in, channel_id=request.channel_id, message_id=message_id)
    if message_id is None or (old.kind != TABLE and seen_in != old.guild_id):
        return  # Only a table can leave its server's sight.
    if post != old:
        if old.message_id not in (None, message_id):
            _retire(keeper, old, showing.moved and showing.moved(post))
        await keeper.ledger_of(post.key).note_message(post)
    if not keeper.courier.in_open_channel(post):
        await _keep_token(reply, post, private)
    digest = ""
    if showing.film or post.kind != TABLE:  # An ordinary click need not pay for one.
        digest = showing.screen.digest((await reply.language(private=private)).code)
    await keeper.note_answered(post._replace(shown=digest), showing, request.at)


async def _keep_token(reply: Reply, post: Post, private: bool) -> None:
    say = await reply.language(private=private)
    token = Token(reply.edit_later, post.message_id or 0, reply.request.at, say)
    Keeper.of(reply.bot).courier.tokens[post.key] = token


def _retire(keeper: Keeper, old: Post, notice: Screen | None) -> None:
    courier, token = keeper.courier, keeper.courier.token_for(old)

    async def retire() -> None:
        with suppress(discord.NotFound):
            if notice and courier.in_open_channel(old):
                await courier.edit(old, notice, Urgency.AWAITED)
            elif notice and token:
                await token.show(keeper.bot, notice)
            else:
                await courier.delete(old, Urgency.DUE)

    keeper.bot.outbox.submit(("retire", old.message_id), retire)
