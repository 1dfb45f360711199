"""A visitor is known only by its headers, and anyone could have written the JSON that it sends."""

from collections.abc import Callable
from typing import Self, TypeVar

from aiohttp import web
from pydantic import BaseModel, ConfigDict

from bot.errors import Refusal
from bot.text.language import Language, language
from engine.message import _

T = TypeVar("T")
Text = TypeVar("Text")

NOT_UNDERSTOOD = _("I don't understand that message, so nothing changed.")


class Sent(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @classmethod
    def read(cls, text: str | bytes) -> Self:
        return parsed(cls.model_validate_json, text)


def parsed(parse: Callable[[Text], T], text: Text) -> T:
    try:
        return parse(text)
    except (ValueError, LookupError):
        raise Refusal(NOT_UNDERSTOOD) from None


def language_of(request: web.Request) -> Language:
    first = request.headers.get("Accept-Language", "").split(",")[0]
    return language(first.partition(";")[0].strip())
