"""What SimCord needs before it behaves as Discord does. This uses its private parts."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any
from unittest.mock import patch

import simcord
from simcord import components, interactions

_MENUS = range(3, 9)
"""Discord's component types for menus."""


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
def forgetful_menus() -> Iterator[None]:
    """The page remembers each menu's pick by its id, and will not send the same pick again."""
    assign, fresh = components._assign_ids, count(1000)

    def assign_afresh(parts: list[dict[str, Any]], taken: set[int]) -> None:
        assign(parts, taken)
        for part in components.walk_components(parts):
            if part["type"] in _MENUS:
                part["id"] = next(fresh)

    with patch.object(components, "_assign_ids", assign_afresh):
        yield


def patient_clicks(preview: simcord.Preview) -> asyncio.Lock:
    """Clicks wait for this lock, since one that overlaps other work would freeze the page.

    They are also taken from a page that is a little behind, as it is whenever a scoreboard ticks.
    """
    turn, act = asyncio.Lock(), preview._action

    async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            if isinstance(body, Mapping) and "published_revision" in body:
                body = {**body, "published_revision": preview._get_page(context_id).revision}
            return await act(context_id, body)

    preview._action = act_in_turn  # type: ignore[method-assign]
    return turn
