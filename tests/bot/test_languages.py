"""Each message is in the right one of five languages. The monkey checks for stray English."""

from unittest.mock import ANY

import pytest
from babel.messages.catalog import Catalog

from engine.games import KLONDIKE
from tests.support.rigged import KLONDIKE_EASY
from tests.support.winning import play_on
from tests.support.world import World
from tools import catalogues

DRAW = {"de": "Ziehen", "fr": "Tirer", "es-ES": "Robar", "es-419": "Robar", "pt-BR": "Virar"}


@pytest.mark.parametrize(("locale", "draw"), [*DRAW.items(), ("ja", "Draw")])
async def test_a_private_table_speaks_the_members_language(world, locale, draw):
    world.locales[world.ann.id] = locale
    assert draw in (await world.slash(world.ann, "new", private=True)).buttons


async def test_a_public_table_speaks_the_servers_language_whoever_presses(world):
    world.env.backend.get_guild(world.guild.id).preferred_locale = "de"
    world.locales[world.ann.id] = world.locales[world.bob.id] = "fr"
    table, line = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    assert "Regarder" not in table.text
    assert "Tu regardes" in (await table.by(world.bob).press("Mehr")).text
    await table.press("Ziehen")
    assert "1 Zug ·" in table.text
    assert "Spalte 1:" in table.stored.attachments[0]["description"]

    await world.services.servers.set_up(world.guild.id, language="pt_BR")
    await table.press("Zurück")
    assert "Compra desfeita" in table.text
    await play_on(world, world.ann, await table.game(), line=line[:-3])
    for move in line[-3:-1]:
        await world.forge(world.ann, table, table.menu["custom_id"], str(move))
    await table.press("Terminar por mim")
    assert "Você venceu em" in table.text


async def test_the_commands_are_synced_in_each_language_within_discords_limits(
    sqlite_url, monkeypatch
):
    def lengths(part):
        """Discord counts each field's longest form."""
        for field in ("name", "description"):
            forms = [part.get(field, ""), *(part.get(f"{field}_localizations") or {}).values()]
            assert max(map(len, forms)) <= 100, forms
            yield max(map(len, forms))
        yield len(str(part.get("value", "")))
        for inner in (*part.get("options", ()), *part.get("choices", ())):
            yield from lengths(inner)

    monkeypatch.setattr(World, "translates_commands", True)
    async with World(sqlite_url) as world:
        [sync] = world.requests("PUT", "/commands")
    for group in sync.json:
        assert sum(lengths(group)) <= 8000
        for command in group["options"]:
            for part in (command, *command["options"]):
                assert part["description_localizations"] == dict.fromkeys(DRAW, ANY), part["name"]
    [new] = [command for command in sync.json[0]["options"] if command["name"] == "new"]
    [level] = [option for option in new["options"] if option["name"] == "level"]
    assert level["choices"][0]["name_localizations"]["de"] == "Leicht"


def test_the_check_names_each_kind_of_fault():
    wanted, german = Catalog(), Catalog("de")
    for english in ("Missing", "Drew {card}", "Fine"):
        wanted.add(english)
    for english, translated in (("Drew {card}", "{karte}"), ("Fine", "Gut"), ("Old", "Alt")):
        german.add(english, translated)
    assert list(catalogues.faults(german, wanted)) == [
        "not translated: 'Missing'",
        "its {names} are not the English's: 'Drew {card}'",
        "no longer used: 'Old'",
    ]
