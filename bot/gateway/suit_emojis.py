"""The suits are uploaded once as the application's emojis. Without them, their signs stand."""

import asyncio
import logging
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from typing import TypeAlias

import discord

from bot.gateway.failures import NETWORK_FAILURES
from bot.gateway.limiter import Limiter, Urgency
from engine.cards import SUIT_SIGNS, Suit
from render.figures import suit_emoji

log = logging.getLogger(__name__)
Emojis: TypeAlias = Mapping[str, discord.PartialEmoji]
"""Each suit's sign leads to its emoji."""

_NO_SERVER = 0
_UNKNOWN_EMOJI, _INVALID_FORM = 10014, 50035


@cache
def pictures() -> dict[tuple[Suit, bool], tuple[str, bytes]]:
    """Name each suit's picture in either deck by its digest, so that only new art is uploaded."""
    drawn = {(s, four): suit_emoji(s, four_colour=four) for s in Suit for four in (False, True)}
    return {
        (suit, four): (f"{suit.name.lower()}_{sha256(png).hexdigest()[:4]}", png)
        for (suit, four), png in drawn.items()
    }


class SuitEmojis:
    def __init__(self, client: discord.Client, limiter: Limiter) -> None:
        self._client, self._limiter = client, limiter
        self._decks: dict[bool, Emojis] = {}

    def of_deck(self, *, four_colour: bool) -> Emojis:
        """A deck has all four or none, since a mixture would be harder to read than signs."""
        return self._decks.get(four_colour, {})

    def forget_if_refused(self, error: BaseException | None) -> bool:
        """A message that names a deleted emoji is refused, so signs stand until `refresh`."""
        if not isinstance(error, discord.HTTPException):
            return False
        if error.code == _UNKNOWN_EMOJI or (error.code == _INVALID_FORM and "emoji" in error.text):
            self._decks = {}
            return True
        return False

    async def refresh(self) -> None:
        named = await asyncio.to_thread(pictures)
        try:
            known = await self._upload_missing(dict(named.values()))
        except NETWORK_FAILURES as error:
            log.warning("Suits show as plain signs until their emojis can be had: %s", error)
            return
        self._decks = {
            four: {SUIT_SIGNS[suit]: known[named[suit, four][0]] for suit in Suit}
            for four in (False, True)
        }

    async def _upload_missing(self, wanted: Mapping[str, bytes]) -> Emojis:
        known = await self._listed()
        for name, png in wanted.items():
            if name in known:
                continue
            try:
                async with self._limiter.turn(_NO_SERVER, Urgency.TIDYING):
                    emoji = await self._client.create_application_emoji(name=name, image=png)
                known[name] = discord.PartialEmoji(name=name, id=emoji.id)
            except discord.HTTPException:
                # A name is unique, and another of the bot's processes may just have taken it.
                if name not in (known := await self._listed()):
                    raise
        return known

    async def _listed(self) -> dict[str, discord.PartialEmoji]:
        async with self._limiter.turn(_NO_SERVER, Urgency.TIDYING):
            emojis = await self._client.fetch_application_emojis()
        return {each.name: discord.PartialEmoji(name=each.name, id=each.id) for each in emojis}
