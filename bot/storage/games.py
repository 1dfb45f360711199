"""Saving and finding games."""

import logging
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from typing import Any

from bot.errors import Stale, UnreadableGame
from bot.game import DEFAULT_SETTINGS, Game, Kind, Peak, Practice, Seats, Setting, Status
from bot.storage import codec
from bot.storage.database import Reader, Row, Transaction, Value, fetch_value, placeholders
from engine.games import VARIANTS

log = logging.getLogger(__name__)

# A save leaves the first set alone, so it cannot undo an admin's strike or a race's end.
_SET_AT_DEAL = (
    *("id", "player_id", "guild_id", "code", "private", "kind", "contest_id", "sealed_until"),
    *("season", "struck"),
)
_SET_BY_PLAY = (
    *("proven", "channel_id", "message_id", "practice", "status", "revision", "depth", "moves"),
    *("started_at", "updated_at", "ended_at", "coached", "seats", "mover_id", "takes_suggestions"),
)
_ENCODED = ("peak_cards", "peak_moves", "peak_time", "peak_at", "layout", "scene")
_COLUMNS = (*_SET_AT_DEAL, *_SET_BY_PLAY, *_ENCODED, "variant")
_TRUTH_VALUES = ("private", "struck", "proven", "coached", "takes_suggestions")

_INSERT = f"INSERT INTO games ({', '.join(_COLUMNS)}) VALUES ({placeholders(len(_COLUMNS))})"
_UPDATE = f"""
    UPDATE games SET {", ".join(f"{column} = ?" for column in (*_SET_BY_PLAY, *_ENCODED))}
    WHERE id = ? AND revision = ?"""
_SELECT = f"""
    SELECT {", ".join(_COLUMNS)},
        (SELECT settings FROM players WHERE players.id = player_id),
        (SELECT COUNT(*) FROM spectators WHERE game_id = games.id AND cheered = 1),
        (SELECT COUNT(*) FROM spectators WHERE game_id = games.id AND vote_revision = revision)
    FROM games"""


def _values(game: Game, columns: tuple[str, ...]) -> list[Value]:
    values = (getattr(game, column) for column in columns)
    return [int(value) if isinstance(value, bool) else value for value in values]


def _played_values(game: Game) -> list[Value]:
    layout, scene = codec.encode_position(game.position), codec.encode_scene(game.scene)
    return [*_values(game, _SET_BY_PLAY), *game.peak, layout, scene]


def _decode(row: Row) -> Game:
    *plain, cards, moves, time, at, layout, scene, variant, settings, cheers, votes = row
    fields: dict[str, Any] = dict(zip(_COLUMNS, plain, strict=False))
    try:
        rules = VARIANTS[variant]
        fields.update(
            {name: bool(fields[name]) for name in _TRUTH_VALUES},
            kind=Kind(fields["kind"]),
            status=Status(fields["status"]),
            seats=Seats(fields["seats"]),
            practice=fields["practice"] and Practice(fields["practice"]),
            position=codec.decode_position(rules, layout),
            scene=codec.decode_scene(rules, scene),
            settings=DEFAULT_SETTINGS if settings is None else Setting(settings),
        )
    except codec.DAMAGE as error:
        log.error("Game %s can't be read: %r", row[0], error)
        raise UnreadableGame(row[0]) from error
    return Game(
        rules=rules, peak=Peak(cards, moves, time, at), cheers=cheers, votes=votes, **fields
    )


def _readable(rows: Iterable[Row]) -> Iterator[Game]:
    """Leaves out damaged games, so that one cannot spoil a list."""
    for row in rows:
        with suppress(UnreadableGame):
            yield _decode(row)


async def _find(reader: Reader, condition: str, *values: Value) -> list[Game]:
    return list(_readable(await reader.fetch(f"{_SELECT} WHERE {condition}", *values)))


async def insert(transaction: Transaction, game: Game) -> None:
    values = (*_values(game, _SET_AT_DEAL), *_played_values(game), game.rules.key)
    await transaction.execute(_INSERT, *values)


async def save(transaction: Transaction, game: Game, over_revision: int) -> None:
    """The check is the database's, so that two processes cannot both apply a click."""
    if not await transaction.execute(_UPDATE, *_played_values(game), game.id, over_revision):
        raise Stale


async def note_message(
    transaction: Transaction, game_id: int, channel_id: int, message_id: int
) -> None:
    sql = "UPDATE games SET channel_id = ?, message_id = ? WHERE id = ?"
    await transaction.execute(sql, channel_id, message_id, game_id)


async def set_struck(transaction: Transaction, game_id: int, struck: bool) -> None:
    await transaction.execute("UPDATE games SET struck = ? WHERE id = ?", int(struck), game_id)


async def unseal(transaction: Transaction, contest_id: int, at: int) -> None:
    await transaction.execute(
        "UPDATE games SET sealed_until = ? WHERE contest_id = ?", at, contest_id
    )


async def load(reader: Reader, game_id: int) -> Game | None:
    rows = await reader.fetch(f"{_SELECT} WHERE id = ?", game_id)
    return _decode(rows[0]) if rows else None


async def open_games(reader: Reader, player_id: int) -> list[Game]:
    """The one played last comes first."""
    condition = "player_id = ? AND status = 'open' ORDER BY updated_at DESC, id DESC"
    return await _find(reader, condition, player_id)


async def finished_games(reader: Reader, player_id: int) -> list[Game]:
    condition = """player_id = ? AND status != 'open' AND moves > 0
        ORDER BY ended_at DESC, id DESC LIMIT 25"""
    return await _find(reader, condition, player_id)


async def live_games(reader: Reader, guild_id: int, since: int) -> list[Game]:
    condition = """guild_id = ? AND status = 'open' AND private = 0 AND message_id IS NOT NULL
        AND updated_at >= ? ORDER BY updated_at DESC LIMIT 200"""
    return await _find(reader, condition, guild_id, since)


async def contest_games(reader: Reader, contest_id: int) -> list[Game]:
    """Best first: by cards home, which puts winners on top, then by time and moves."""
    condition = "contest_id = ? ORDER BY peak_cards DESC, peak_time, peak_moves, peak_at, id"
    return await _find(reader, condition, contest_id)


async def contest_game(reader: Reader, contest_id: int, player_id: int) -> Game | None:
    sql = f"{_SELECT} WHERE player_id = ? AND contest_id = ?"
    return next(map(_decode, await reader.fetch(sql, player_id, contest_id)), None)


async def results(reader: Reader, guild_id: int, player_id: int) -> list[Game]:
    """A player's games that stand on a server's boards, or would if not struck. Newest first."""
    condition = "player_id = ? AND guild_id + 0 = ? AND peak_cards > 0 ORDER BY peak_at DESC"
    return await _find(reader, condition, player_id, guild_id)  # `+ 0` picks the player's index.


async def every_game(reader: Reader, player_id: int | None = None) -> AsyncIterator[Game]:
    """Oldest first, a batch at a time. Damaged games are logged and left out."""
    whose, values = ("AND player_id = ?", [player_id]) if player_id else ("", [])
    sql, after = f"{_SELECT} WHERE id > ? {whose} ORDER BY id LIMIT 500", 0
    while rows := await reader.fetch(sql, after, *values):
        after = rows[-1][0]
        for game in _readable(rows):
            yield game


async def count_all(reader: Reader) -> int:
    return int(await fetch_value(reader, "SELECT COUNT(*) FROM games"))


async def count_open(reader: Reader) -> int:
    return int(await fetch_value(reader, "SELECT COUNT(*) FROM games WHERE status = 'open'"))
