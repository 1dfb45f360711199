"""A message's suit signs give way to emojis as it is sent, so no screen need know of them."""

import re
from collections import Counter

from discord import PartialEmoji, ui

from bot.gateway.suit_emojis import Emojis
from engine.cards import RANK_LABELS, SUIT_SIGNS

TEXT_LIMIT = 4000
_CARD = re.compile(f"({'|'.join(RANK_LABELS)})([{SUIT_SIGNS}])")


def show_suits(view: ui.LayoutView, emojis: Emojis) -> None:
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
