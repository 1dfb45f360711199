"""Finds time zones by the names that an admin types."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from unicodedata import combining, normalize
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import Refusal
from bot.model.clock import SECOND
from cogs.common.markup import escaped
from engine.message import _

_CONTINENTS = ("America/", "Asia/", "Europe/")
"""A city listed twice under these is one zone, unlike `Australia/West` and `Brazil/West`."""
_REGIONS = (*_CONTINENTS, "Africa/", "Atlantic/", "Australia/", "Pacific/")
_WELL_KNOWN = (
    *("London", "Berlin", "Paris", "Madrid", "Athens", "Moscow", "Johannesburg", "Lagos", "Dubai"),
    *("New_York", "Chicago", "Denver", "Los_Angeles", "Toronto", "Mexico_City", "Sao_Paulo"),
    *("Kolkata", "Singapore", "Shanghai", "Tokyo", "Sydney", "Auckland", "Honolulu"),
)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−]) ?([0-9]{1,2})(?::?([0-9]{2}))?")
_NO_SUMMER_TIME = ("est", "mst", "hst")
"""These zones keep one offset all year, unlike most places where people use their names."""
_CITIES_NAMED = 5


@cache
def _zones() -> dict[str, str]:
    """Key each zone as it might be typed. `localtime` is the host's own setting, and no zone."""
    return {_plain(name): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


def _plain(name: str) -> str:
    unaccented = "".join(each for each in normalize("NFD", name) if not combining(each))
    return " ".join(unaccented.replace("_", " ").casefold().split())


def zones_like(typed: str, now: int) -> list[str]:
    """Those of which a part begins as typed come first, after any cities whose clocks fit."""
    wanted = _plain(typed)
    if _is_only_a_clock(wanted):
        return _cities_on(wanted, now)
    found = [plain for plain in _zones() if wanted in plain]
    found.sort(key=lambda plain: f"/{wanted}" not in f"/{plain}")
    return list(dict.fromkeys([*_cities_on(wanted, now), *(_zones()[plain] for plain in found)]))


def find_zone(typed: str, now: int) -> str:
    """Find it by its whole name or its city's, in any letter case, with or without accents."""
    wanted, name = _plain(typed), escaped(typed[:50])
    by_city = [zone for plain, zone in _zones().items() if plain.endswith(f"/{wanted}")]
    if all(zone.startswith(_CONTINENTS) for zone in by_city):
        del by_city[1:]
    zone = _zones().get(wanted) or (by_city[0] if len(by_city) == 1 else None)
    if zone and not _is_only_a_clock(wanted):
        return zone
    if cities := _cities_on(wanted, now):
        raise Refusal(
            _(
                "{name} doesn't say when your clocks change. Pick a city, such as {cities}.",
                name=name,
                cities=", ".join(f"`{city}`" for city in cities[:_CITIES_NAMED]),
            )
        )
    raise Refusal(
        _(
            "{name} is not the name of one time zone. Pick from the list that appears as you type, "
            "such as `Europe/Paris`.",
            name=name,
        )
    )


def _is_only_a_clock(wanted: str) -> bool:
    """The database's own `GMT+2` lies two hours west, and none of these follows summer time."""
    return wanted in _NO_SUMMER_TIME or bool(_OFFSET.fullmatch(wanted))


def _cities_on(clock: str, now: int) -> list[str]:
    """List the cities that are now at an offset, or that use an abbreviation in either season."""
    today = datetime.fromtimestamp(now // SECOND, UTC)
    cities = [zone for zone in _zones().values() if zone.startswith(_REGIONS)]
    if offset := _OFFSET.fullmatch(clock):
        sign, hours, minutes = offset.groups("0")
        ahead = timedelta(hours=int(hours), minutes=int(minutes)) * (1 if sign == "+" else -1)
        found = [city for city in cities if today.astimezone(ZoneInfo(city)).utcoffset() == ahead]
    else:
        found = [city for city in cities if clock in _abbreviations(city, today.year)]
    return sorted(found, key=lambda city: not city.endswith(_WELL_KNOWN))


@cache
def _abbreviations(zone: str, year: int) -> set[str]:
    return {f"{datetime(year, month, 1, tzinfo=ZoneInfo(zone)):%Z}".casefold() for month in (1, 7)}
