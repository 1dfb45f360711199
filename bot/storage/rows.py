"""A record's fields are stored in columns of the same names, in forms that go by their types."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import cache
from operator import attrgetter, itemgetter
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, Self, TypeVar, get_args, get_type_hints

from bot.model.kinds import KINDS, Kind
from bot.model.scene import Scene
from bot.model.server import Era, Timetable
from bot.model.terms import Aids, Peak
from bot.storage import codec
from bot.storage.database import Fields, Reader, Row, Transaction, Value, Writer, placeholders
from bot.storage.scene_forms import decode_scene, encode_scene
from engine.deals import Deal
from engine.games import VARIANTS
from engine.position import Position
from engine.variant import Variant

T = TypeVar("T")


class Form(NamedTuple):
    """It says how a field becomes the values of some columns, and comes back from a row."""

    columns: Sequence[str]
    store: Callable[[Any], Row]
    read: Callable[[Fields], Any]

    @classmethod
    def single(cls, name: str, store: Callable[[Any], Value], read: Callable[[Any], Any]) -> Self:
        """Keep a field in one column, where None is null."""
        return cls(
            [name],
            lambda value: [None if value is None else store(value)],
            lambda row: None if (value := row[name]) is None else read(value),
        )


def _rules(row: Fields) -> Variant:
    return VARIANTS[row["variant"]]


_PEAK = [f"peak_{name}" for name in Peak._fields]
_peak, _aids = itemgetter(*_PEAK), itemgetter(*Aids._fields)
_FORMS: dict[type, Form] = {
    Variant: Form(["variant"], lambda rules: [rules.key], _rules),
    Kind: Form.single("kind", str, KINDS.__getitem__),
    Peak: Form(_PEAK, tuple, lambda row: Peak._make(_peak(row))),
    Aids: Form(
        Aids._fields,
        lambda aids: aids or [None] * len(Aids._fields),
        lambda row: None if row["hints"] is None else Aids._make(_aids(row)),
    ),
    Timetable: Form.single(
        "zones",
        lambda timetable: json.dumps(timetable.changes),
        lambda zones: Timetable(tuple(map(Era._make, json.loads(zones)))),
    ),
    Position: Form(
        ["layout"],
        lambda position: [codec.encode_position(position)],
        lambda row: codec.decode_position(_rules(row), row["layout"]),
    ),
    Scene: Form(
        ["scene"],
        lambda scene: [encode_scene(scene)],
        lambda row: decode_scene(_rules(row), row["scene"]),
    ),
    Deal: Form(
        ["deck", "code", "solution"],
        codec.encode_deal,
        lambda row: codec.decode_deal(_rules(row), row["deck"], row["code"], row["solution"]),
    ),
}


def _form_of(name: str, annotation: type) -> Form:
    held: Any = next(iter(get_args(annotation)), annotation)  # It may be `held | None`.
    if held is bool:
        return Form.single(name, int, bool)
    if issubclass(held, Enum):
        return Form.single(name, attrgetter("value"), cache(held))
    return _FORMS.get(held) or Form([name], lambda value: [value], itemgetter(name))


class Rows(Generic[T]):
    """These are a table's rows, as records of one type.

    `forms` replaces some fields' usual forms. A field in `along` is read by a query, not stored.
    """

    def __init__(
        self,
        table: str,
        record: type[T],
        forms: Mapping[str, Form] = MappingProxyType({}),
        along: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        self._table, self._record = table, record
        typed = get_type_hints(record).items()
        self._forms = {name: forms.get(name) or _form_of(name, held) for name, held in typed}
        self._stored = [name for name in self._forms if name not in along]
        self._columns = [column for form in self._forms.values() for column in form.columns]
        self.selected = ", ".join(f"({along[c]})" if c in along else c for c in self._columns)

    def decode(self, values: Row) -> T:
        row = dict(zip(self._columns, values, strict=True))
        return self._record(**{name: form.read(row) for name, form in self._forms.items()})

    async def fetch(self, reader: Reader, condition: str, *values: Value) -> Sequence[Row]:
        sql = f"SELECT {self.selected} FROM {self._table} WHERE {condition}"
        return await reader.fetch(sql, *values)

    async def find(self, reader: Reader, condition: str, *values: Value) -> list[T]:
        return list(map(self.decode, await self.fetch(reader, condition, *values)))

    async def first(self, reader: Reader, condition: str, *values: Value) -> T | None:
        return next(map(self.decode, await self.fetch(reader, condition, *values)), None)

    async def insert(self, writer: Writer, record: T, on_conflict: str = "", **more: Value) -> bool:
        """`more` fills the columns that the record lacks. Return False if nothing was written."""
        row = self._encode(record, self._stored) | more
        sql = f"INSERT INTO {self._table} ({', '.join(row)}) VALUES ({placeholders(len(row))})"
        return bool(await writer.execute(f"{sql} {on_conflict}", *row.values()))

    async def update(self, writer: Writer, before: T, after: T, *also: str, **where: Value) -> bool:
        """Write the fields in `also`, and those that differ, so that no other change is undone.

        Return False if no row matches `where`.
        """
        changed = (name for name in self._stored if getattr(before, name) != getattr(after, name))
        row = self._encode(after, (*changed, *also)) or where
        assignments, matches = " = ?, ".join(row), " = ? AND ".join(where)
        sql = f"UPDATE {self._table} SET {assignments} = ? WHERE {matches} = ?"
        return bool(await writer.execute(sql, *row.values(), *where.values()))

    async def lock(self, transaction: Transaction, row_id: int) -> None:
        await transaction.execute(f"UPDATE {self._table} SET id = id WHERE id = ?", row_id)

    def _encode(self, record: T, names: Iterable[str]) -> Fields:
        row: Fields = {}
        for name in names:
            columns, store, _read = self._forms[name]
            row.update(zip(columns, store(getattr(record, name)), strict=True))
        return row
