"""Puts Discord's markup around messages, which stay translatable, and around users' text."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.model.clock import SECOND
from bot.model.terms import NOBODY
from bot.model.view import GameView
from engine.message import _, joined

_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:@./-]")
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_PLAYER_LENGTH = 14
MEDAL_SIGNS = "🥇🥈🥉"


def bold(words: str) -> str:
    return joined("", ("**", words, "**"))


def small(words: str | None) -> str:
    """No words give no line."""
    return joined("", ("-# ", words)) if words else ""


def title(words: str) -> str:
    return joined("", ("### ", words))


def lines(*each: str | None) -> str:
    return joined("\n", each)


def dotted(*each: str | None) -> str:
    return joined(" · ", each)


def bullets(each: Iterable[str]) -> str:
    return joined("\n", (joined("", ("- ", line)) for line in each))


def jump_url(*ids: int | None) -> str:
    return "/".join(("https://discord.com/channels", *map(str, filter(None, ids))))


def link(words: str, *ids: int | None) -> str:
    return joined("", ("[", words, f"]({jump_url(*ids)})"))


def escaped(text: str) -> str:
    """Put users' text on one line, with nothing in it that Discord would format, link or ping."""
    plain = _MARKUP.sub(r"\\\g<0>", " ".join(_DIRECTION_CONTROLS.sub("", text).split()))
    if plain.isascii():
        return plain
    # The isolate keeps a right-to-left name from reordering the figures beside it.
    return f"\N{FIRST STRONG ISOLATE}{plain}\N{POP DIRECTIONAL ISOLATE}"


def mention(user_id: int) -> str:
    """Discord shows the member's name if the reader's app knows it. Nothing ever pings."""
    return f"<@{user_id}>"


def person(user_id: int, names: Mapping[int, str], length: int | None = None) -> str:
    return escaped(names[user_id][:length]) if user_id in names else mention(user_id)


def player_of(game: GameView) -> str:
    """The name is cut short enough to share a line with the game's title."""
    if game.player_id == NOBODY:
        return _("everyone")
    return escaped(game.player_name[:_PLAYER_LENGTH]) or mention(game.player_id)


def moment(at: int, style: str = "R") -> str:
    """Write a time that each reader's Discord keeps up to date."""
    return f"<t:{at // SECOND}:{style}>"


def placed(place: int, user_id: int, names: Mapping[int, str], *, medal: bool = True) -> str:
    sign = MEDAL_SIGNS[place - 1] if medal and place <= len(MEDAL_SIGNS) else f"**{place}.**"
    return f"{sign} {person(user_id, names)}"


def people(user_ids: Sequence[int], names: Mapping[int, str], most: int | None = None) -> str:
    named = ", ".join(person(user_id, names) for user_id in user_ids[:most])
    return f"{named} +{len(user_ids) - most}" if most and len(user_ids) > most else named


def and_more(count: int) -> str | None:
    return small(_("…and {count} more", count=count)) if count > 0 else None


def ends(at: int) -> str:
    return _("ends {when}", when=moment(at))
