"""A message that is ready to send: in one language, with its picture drawn."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ui

from cogs.common.parts import Part
from engine.message import Say


class Upload(NamedTuple):
    data: bytes
    filename: str
    description: str | None = None


class Draft(NamedTuple):
    """discord.py can send a file or a view only once, so each try builds its arguments afresh."""

    content: str | Sequence[Part]
    say: Say
    upload: Upload | None = None
    notifies: Sequence[int] = ()

    def for_sending(self) -> dict[str, Any]:
        pings = discord.AllowedMentions.none()
        if self.notifies:
            pings.users = [discord.Object(user_id) for user_id in self.notifies]
        return {**self._body(), "files": self._files(), "allowed_mentions": pings}

    def for_editing(self) -> dict[str, Any]:
        """The attachments are given even if there are none, so that an old picture is dropped."""
        silent = discord.AllowedMentions.none()  # An edit does not get the client's default.
        return {**self._body(), "attachments": self._files(), "allowed_mentions": silent}

    def _body(self) -> dict[str, Any]:
        if isinstance(self.content, str):
            return {"content": self.say(self.content)}
        view = ui.LayoutView(timeout=None)
        for part in self.content:
            view.add_item(part.item(self.say))
        view.stop()  # The router answers its clicks, so discord.py need not keep it.
        return {"view": view}

    def _files(self) -> list[discord.File]:
        if self.upload is None:
            return []
        data, filename, description = self.upload
        return [discord.File(BytesIO(data), filename, description=description)]
