"""This module makes SimCord behave as Discord does, through its private parts."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeAlias
from unittest.mock import patch

import simcord
from simcord import components, interactions
from simcord.backend.cdn import CDN_BASE
from simcord.preview import _server

from bot.cli.demo.typed_commands import BadCommand

RunTyped: TypeAlias = Callable[[simcord.MemberActor, str], Awaitable[None]]

_FOLLOW_LINKS = """
document.addEventListener("click", ({ target }) => {
  if (target.matches(".mention") && target.textContent.startsWith("#")) {
    dispatch("send_message", { content: `/go ${target.textContent}` });
  }
});"""
_HOLD_HEIGHT = """
{
  const list = document.querySelector("#channel-message-list");
  let release;
  const hold = () => {
    list.style.minHeight = `${list.getBoundingClientRect().height}px`;
    clearTimeout(release);
    release = setTimeout(() => {
      if (window.simcordPreview.ready) list.style.minHeight = "";
      else hold();
    }, 500);
  };
  list.addEventListener("click", hold, true);
  new MutationObserver(hold).observe(list, { childList: true, subtree: true });
}"""
"""A message shrinks while its picture loads, which the page would take for a scroll upwards."""
_EMOJIS_FIT_THEIR_LINE = """
{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`.custom-emoji {
    display: inline-block; overflow: hidden; color: transparent;
    width: 1.375em; height: 1.375em; vertical-align: bottom;
  }`);
  document.adoptedStyleSheets.push(sheet);
}"""
"""Otherwise an emoji shows its name while it loads, which wraps a row, and then pads its line."""
_MENUS = range(3, 9)
"""These are Discord's component types for menus."""


@contextmanager
def locales(of_member: Callable[[int], str]) -> Iterator[None]:
    """SimCord says that every member and every server speaks English."""
    english = interactions.base_payload

    def localised(backend: Any, **fields: Any) -> Any:
        record, payload = english(backend, **fields)
        payload["locale"] = of_member(fields["user_id"])
        if guild_id := fields["guild_id"]:
            payload["guild_locale"] = backend.get_guild(guild_id).preferred_locale
        return record, payload

    with patch.object(interactions, "base_payload", localised):
        yield


@contextmanager
def mended_page() -> Iterator[None]:
    assign, fresh_ids = components._assign_ids, count(1000)
    serve, click = _server.PreviewServer._static, simcord.MemberActor.click

    def assign_afresh(parts: list[dict[str, Any]], taken: set[int]) -> None:
        """The page remembers each menu's pick by its id, and will not send the same pick again."""
        assign(parts, taken)
        for part in components.walk_components(parts):
            if part["type"] in _MENUS:
                part["id"] = next(fresh_ids)

    async def serve_mended(server: _server.PreviewServer, request: Any) -> Any:
        response = await serve(server, request)
        if request.path == "/app.js":
            response.text += _FOLLOW_LINKS + _HOLD_HEIGHT + _EMOJIS_FIT_THEIR_LINE
        return response

    async def click_anywhere(member: simcord.MemberActor, message: Any, **control: Any) -> Any:
        """The page presses as a server's member, whom SimCord does not allow into a DM."""
        if message.channel_id == member.user.dm_channel.id:
            return await member.user.click(message, **control)
        return await click(member, message, **control)

    with (
        patch.object(components, "_assign_ids", assign_afresh),
        patch.object(_server.PreviewServer, "_static", serve_mended),
        patch.object(simcord.MemberActor, "click", click_anywhere),
    ):
        yield


def show_channel(preview: simcord.Preview, channel: simcord.ChannelHandle) -> None:
    preview.channel = channel
    for page in preview._pages.values():
        page.channel_id, page.target_id, page.window_end_id = channel.id, None, None


def patient_clicks(preview: simcord.Preview, run_typed: RunTyped) -> asyncio.Lock:
    """Clicks wait for this lock, since one that overlaps other work would freeze the page.

    They are also taken from a page that is a little behind, as it is whenever a scoreboard ticks.
    A message that starts with a slash goes to `run_typed`, and not into the chat.
    """
    turn, act = asyncio.Lock(), preview._action

    async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            if not (isinstance(body, Mapping) and "published_revision" in body):
                return await act(context_id, body)
            page, text = preview._get_page(context_id), str(body.get("content"))
            if body.get("kind") == "send_message" and text.lstrip().startswith("/"):
                try:
                    await run_typed(page.viewer, text)
                    body = {**body, "kind": "refresh"}
                except (BadCommand, simcord.SetupError) as error:
                    body = {**body, "content": f"⚠️ {error}"}
            return await act(context_id, {**body, "published_revision": page.revision})

    preview._action = act_in_turn  # type: ignore[method-assign]
    return turn


def show_emojis(env: simcord.Env, pictures: Mapping[str, bytes]) -> None:
    """SimCord throws an emoji's picture away, so its page would have none to show."""
    for emoji in env.backend.application_emojis.values():
        env.backend.cdn._blobs[f"{CDN_BASE}/emojis/{emoji.id}.png"] = pictures[emoji.name]
