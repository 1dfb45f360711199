"""A draft is ready to send: it is in one language, and its picture is drawn."""

import re
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import PartialEmoji, ui

from bot.gateway.suit_emojis import Emojis
from bot.gateway.tappable import tappable
from cogs.common.parts import Item, Row, Widget
from engine.cards import RANK_LABELS, SUIT_SIGNS
from engine.message import Say, joined

TEXT_LIMIT = 4000
_CARD = re.compile(f"({'|'.join(RANK_LABELS)})([{SUIT_SIGNS}])")


class Upload(NamedTuple):
    data: bytes
    filename: str
    description: str | None = None

    def item(self, say: Say) -> Item:
        url = f"attachment://{self.filename}"
        return ui.MediaGallery(discord.MediaGalleryItem(url, description=self.description))


class Draft(NamedTuple):
    """discord.py can send a file or a view only once, so each try builds its arguments afresh."""

    content: str | Sequence[Widget | str]
    say: Say
    upload: Upload | None = None
    notifies: Sequence[int] = ()
    alerts: bool = False
    silent: bool = False
    suits: Emojis | None = None

    def for_sending(self) -> dict[str, Any]:
        pings = discord.AllowedMentions.none()
        if self.notifies:
            pings.users = [discord.Object(user_id) for user_id in self.notifies]
        body = self._plain_body() if self.alerts and not self.upload else self._body()
        return {**body, "files": self._files(), "allowed_mentions": pings, "silent": self.silent}

    def for_editing(self) -> dict[str, Any]:
        """The attachments are given even if there are none, so that an old picture is dropped."""
        silent = discord.AllowedMentions.none()  # An edit does not get the client's default.
        cleared = {"content": None} if self.alerts else {}  # A layout allows no plain text.
        return {**cleared, **self._body(), "attachments": self._files(), "allowed_mentions": silent}

    def _body(self) -> dict[str, Any]:
        if isinstance(self.content, str):
            return {"content": tappable(self.say(self.content))}
        view = ui.LayoutView(timeout=None)
        for part in self.content:
            if isinstance(part, str):
                view.add_item(ui.TextDisplay(tappable(self.say(part))))
            else:
                view.add_item(part.item(self.say))
        if self.suits:
            _show_suits(view, self.suits)
        view.stop()  # The router answers its clicks, so discord.py need not keep it.
        return {"view": view}

    def _plain_body(self) -> dict[str, Any]:
        texts = (part for part in self.content if isinstance(part, str))
        view = ui.View(timeout=None)
        for number, row in enumerate(part for part in self.content if isinstance(part, Row)):
            for button in row.parts:
                item = button.item(self.say)
                item.row = number
                view.add_item(item)
        view.stop()
        return {"content": tappable(self.say(joined("\n", texts))), "view": view}

    def _files(self) -> list[discord.File]:
        if self.upload is None:
            return []
        data, filename, description = self.upload
        return [discord.File(BytesIO(data), filename, description=description)]


def _show_suits(view: ui.LayoutView, emojis: Emojis) -> None:
    """Suit signs give way to emojis only here, so that no screen need know of them."""
    items = list(view.walk_children())
    _in_texts([item for item in items if isinstance(item, ui.TextDisplay)], emojis)
    _on_buttons([item for item in items if isinstance(item, ui.Button)], emojis)
    for menu in (item for item in items if isinstance(item, ui.Select)):
        for option in menu.options:
            option.emoji, option.label = _split(option.label, emojis)


def _in_texts(texts: list[ui.TextDisplay[ui.LayoutView]], emojis: Emojis) -> None:
    """An emoji takes many characters, so a long text keeps its signs."""
    shown = [_CARD.sub(lambda card: f"{card[1]}{emojis[card[2]]}", t.content) for t in texts]
    if sum(map(len, shown)) <= TEXT_LIMIT:
        for text, content in zip(texts, shown, strict=True):
            text.content = content


def _on_buttons(buttons: list[ui.Button[ui.LayoutView]], emojis: Emojis) -> None:
    """A button has one emoji, so a second card keeps its sign only to tell two buttons apart."""
    split = [_split(button.label or "", emojis) for button in buttons]
    bare = [(emoji, _CARD.sub(r"\1", label)) for emoji, label in split]
    alike = Counter(bare)
    for button, with_sign, without in zip(buttons, split, bare, strict=True):
        if with_sign[0]:
            button.emoji, button.label = without if alike[without] == 1 else with_sign


def _split(label: str, emojis: Emojis) -> tuple[PartialEmoji | None, str]:
    """Take the suit out of a label that begins with a card."""
    card = _CARD.match(label)
    return (emojis[card[2]], card[1] + label[card.end() :]) if card else (None, label)
