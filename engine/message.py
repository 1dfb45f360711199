"""A message is a template and its facts, which a front end can put into any language.

`_` and `plural` mark the templates that the catalogues must translate. A message is also its own
English text, so an f-string or `str.join` would flatten it: use `+` and `joined` instead.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Self, TypeAlias

Say: TypeAlias = Callable[[str], str]
"""This puts a message into one language, and leaves any other text alone. `str` speaks English."""


class Message(str):
    template: str
    facts: Mapping[str, object]
    """These fill the template's `{names}`. A fact may be a message too."""
    several: str | None
    """This template is used when the fact `n` is not one."""

    def __new__(
        cls, template: str, facts: Mapping[str, object], several: str | None = None
    ) -> Self:
        if several is None:
            english = template.format_map(facts)
        else:
            count = facts["n"]
            english = (template if count == 1 else several).format(**{**facts, "n": f"{count:,}"})
        message = super().__new__(cls, english)
        message.template, message.facts, message.several = template, facts, several
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.template, self.facts, self.several)

    def __add__(self, other: str) -> "Message":
        return joined("", (self, other))

    def __radd__(self, other: str) -> "Message":
        return joined("", (other, self))


class Joined(Message):
    """Each part is translated by itself."""

    separator: str
    parts: tuple[str, ...]

    def __new__(cls, separator: str, parts: tuple[str, ...]) -> Self:
        whole = str.__new__(cls, separator.join(parts))
        whole.separator, whole.parts = separator, parts
        return whole

    def __reduce__(self) -> tuple[Any, ...]:
        return Joined, (self.separator, self.parts)


def _(template: str, /, **facts: object) -> Message:
    return Message(template, facts) if facts else _constant(template)


@lru_cache(maxsize=1024)
def _constant(template: str) -> Message:
    return Message(template, {})


def plural(one: str, several: str, /, n: int, **facts: object) -> Message:
    return Message(one, {"n": n, **facts}, several)


def joined(separator: str, parts: Iterable[str | None]) -> Message:
    """Empty parts are left out."""
    return Joined(separator, tuple(filter(None, parts)))


def words_of(error: Exception) -> str:
    """Return an exception's message still translatable, which `str(error)` is not."""
    return error.args[0] if error.args and isinstance(error.args[0], str) else str(error)
