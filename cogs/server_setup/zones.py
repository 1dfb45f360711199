"""Time zones, by the names that an admin types."""

from functools import cache
from unicodedata import combining, normalize
from zoneinfo import available_timezones

from bot.errors import Refusal
from cogs.common.markup import escaped
from engine.message import _

_CONTINENTS = ("America/", "Asia/", "Europe/")
"""A city listed twice under these is one zone, unlike `Australia/West` and `Brazil/West`."""


@cache
def _zones() -> dict[str, str]:
    """By each name as it might be typed. `localtime` is the host's own setting, and no zone."""
    return {_plain(name): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


def _plain(name: str) -> str:
    unaccented = "".join(each for each in normalize("NFD", name) if not combining(each))
    return " ".join(unaccented.replace("_", " ").casefold().split())


def zones_like(typed: str) -> list[str]:
    """Those of which a part begins as typed come first."""
    wanted = _plain(typed)
    found = [plain for plain in _zones() if wanted in plain]
    return [_zones()[plain] for plain in sorted(found, key=lambda z: f"/{wanted}" not in f"/{z}")]


def find_zone(typed: str) -> str:
    """By its whole name or its city's, in any letter case, with or without accents."""
    wanted = _plain(typed)
    by_city = [name for plain, name in _zones().items() if plain.endswith(f"/{wanted}")]
    if all(name.startswith(_CONTINENTS) for name in by_city):
        del by_city[1:]
    if zone := _zones().get(wanted) or (by_city[0] if len(by_city) == 1 else None):
        return zone
    raise Refusal(
        _(
            "{name} is not the name of one time zone. Pick from the list that appears as you type, "
            "such as `Europe/Paris`.",
            name=escaped(typed[:50]),
        )
    )
