"""Five languages: whose is spoken where, and that no English slips past the catalogues."""

import re
from gettext import NullTranslations
from random import Random
from unittest.mock import ANY

import pytest
from babel.messages.catalog import Catalog

from bot.gateway.command_sync import Translator
from bot.services.limits import Allowance
from bot.text import language as languages
from bot.workers import renderer
from engine.games import GAME_NAMES, KLONDIKE
from render import sketch
from render.piles import small_banner
from tests.support.monkey import Monkey
from tests.support.rigged import KLONDIKE_EASY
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

    await world.services.servers.set_up(world.guild.id, lambda s: s._replace(language="pt_BR"))
    await table.press("Zurück")
    assert "Compra desfeita" in table.text
    for move in line[:-1]:
        await world.forge(world.ann, table, table.menu["custom_id"], str(move))
    await table.press("Terminar por mim")
    assert "Você venceu em" in table.text


async def test_the_commands_are_synced_in_each_language_within_discords_limits(world):
    def lengths(part):
        """Discord counts each field's longest form."""
        for field in ("name", "description"):
            forms = [part.get(field, ""), *(part.get(f"{field}_localizations") or {}).values()]
            assert max(map(len, forms)) <= 100, forms
            yield max(map(len, forms))
        yield len(str(part.get("value", "")))
        for inner in (*part.get("options", ()), *part.get("choices", ())):
            yield from lengths(inner)

    [sync] = world.requests("PUT", "/commands")
    assert sync.json == [
        await command.get_translated_payload(world.bot.tree, Translator())
        for command in world.bot.tree.get_commands()
    ]
    for group in sync.json:
        assert sum(lengths(group)) <= 8000
        for command in group["options"]:
            for part in (command, *command["options"]):
                assert part["description_localizations"] == dict.fromkeys(DRAW, ANY), part["name"]
    [new] = [command for command in sync.json[0]["options"] if command["name"] == "new"]
    [level] = [option for option in new["options"] if option["name"] == "level"]
    assert level["choices"][0]["name_localizations"]["de"] == "Leicht"


class Pseudo(NullTranslations):
    """Every letter of a template becomes ø, so that any other letter has bypassed it."""

    def gettext(self, message):
        return re.sub(r"({\w+})|[A-Za-z]", lambda found: found[1] or "ø", message)

    def ngettext(self, one, several, n):
        return self.gettext(several)


_NOT_WORDS = re.compile(
    "|".join(
        [
            r"`[^`]*`|<[^>]*>|https?://\S+",
            r"\b[AJQKBCDO]\b|\\?@\W?everyone|\b(ann|bob|admin)\b",
            r"\d+ (de )?\w+\.? (de )?\d{4}|Italiano|UTC|\b[2-9TJQKA][SHDC]\b",
            *GAME_NAMES.values(),
            *(each.name for each in languages.languages()),
        ]
    )
)


@pytest.mark.long
async def test_no_english_bypasses_the_catalogue(world, monkeypatch):
    def pseudo(code):
        return languages.Language("it" if code == languages.ENGLISH else code, Pseudo())

    monkeypatch.setattr(languages, "_load", pseudo)
    shown, draw_text = set(), sketch.Sketch.text
    for lettered in (renderer.table_png, small_banner, sketch.tag, sketch.lettering):
        lettered.cache_clear()

    def noting_text(self, at, text, *args, **options):
        shown.add(text)
        return draw_text(self, at, text, *args, **options)

    monkeypatch.setattr(sketch.Sketch, "text", noting_text)
    monkey = Monkey(world, Random(2), monkeypatch)
    world.services.limits.searches = Allowance(1, 60_000, "")
    await monkey.open_every_screen()
    await monkey.press_everything(tries=1)

    shown |= monkey.words
    assert sum("ø" in text for text in shown) > 200
    assert not "\n".join(
        text for text in sorted(shown) if re.search("[A-Za-z]", _NOT_WORDS.sub("", text))
    )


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
