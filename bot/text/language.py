"""Puts messages into a language. Each file in `locales/` is one: a gettext catalogue."""

from datetime import date
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import Any

from babel import Locale
from babel.dates import format_date
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from engine.message import Joined, Message

ENGLISH = "en_GB"
CATALOGUES = {
    file.name.removesuffix(".po"): file
    for file in files("bot.text").joinpath("locales").iterdir()
    if file.name.endswith(".po")
}


class Day(date):
    """A message's fact may be a date, which each language writes out in its own way."""

    def __format__(self, spec: str) -> str:
        return format_date(self, "medium", ENGLISH)


class Language:
    """It is a `Say`: called with a message, it gives that message's text."""

    def __init__(self, code: str, translations: NullTranslations) -> None:
        self.code, self._translations = code, translations
        self._number = lru_cache(maxsize=1024)(lambda n: format_decimal(n, locale=code))

    def __reduce__(self) -> tuple[Any, ...]:
        return language, (self.code,)

    @property
    def name(self) -> str:
        name = Locale.parse(self.code).language_name or self.code
        return name[0].upper() + name[1:]

    def __call__(self, text: str) -> str:
        if not isinstance(text, Message):
            return text
        if self.code == ENGLISH:
            return str(text)
        if isinstance(text, Joined):
            return text.separator.join(map(self, text.parts))
        facts = {name: self._localised(fact) for name, fact in text.facts.items()}
        if text.several is None:
            return self._translations.gettext(text.template).format_map(facts)
        count = facts["n"]
        template = self._translations.ngettext(text.template, text.several, count)
        return template.format_map(facts | {"n": self._number(count)})

    def _localised(self, fact: object) -> Any:
        if isinstance(fact, Day):
            return format_date(fact, "medium", self.code)
        return self(fact) if isinstance(fact, str) else fact


def language(locale: str | None) -> Language:
    """Return the nearest catalogue to a locale such as `pt-BR` or `es-419`, or else English."""
    code = (locale or "").replace("-", "_")
    base = code.partition("_")[0]
    return _load(code if code in CATALOGUES else base if base in CATALOGUES else ENGLISH)


def languages() -> list[Language]:
    return [_load(code) for code in (ENGLISH, *sorted(CATALOGUES))]


@cache
def _load(code: str) -> Language:
    if code == ENGLISH:
        return Language(code, NullTranslations())
    compiled = BytesIO()
    with CATALOGUES[code].open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Language(code, GNUTranslations(compiled))
