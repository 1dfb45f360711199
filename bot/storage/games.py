"""Saves and finds games."""

import logging
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from typing import Any

from bot.errors import Stale, UnreadableGame
from bot.model.changes import Topic
from bot.model.game import Game
from bot.model.kinds import KINDS
from bot.model.preferences import DEFAULT_PREFERENCES, Preference
from bot.model.terms import Aids, Peak, Practice, Seats, Status
from bot.storage import codec
from bot.storage.database import (
    Reader,
    Row,
    Transaction,
    Value,
    fetch_column,
    fetch_value,
    placeholders,
)
from bot.storage.outdating import outdate_games
from engine.cards import Cards, format_cards
from engine.games import VARIANTS
from engine.variant import Variant

log = logging.getLogger(__name__)

_BATCH = 50
NO_AIDS = (None,) * len(Aids._fields)
PEAK = tuple(f"peak_{name}" for name in Peak._fields)
DEPARTED = """SELECT 1 FROM departures
    WHERE departures.user_id = games.player_id AND departures.guild_id = games.guild_id"""


def _dealt_columns(game: Game) -> dict[str, Value]:
    """A save leaves these alone, so it cannot undo a strike, a race's end or a table's move."""
    return {
        "id": game.id,
        "player_id": game.player_id,
        "guild_id": game.guild_id,
        "variant": game.rules.key,
        "code": game.code,
        "private": int(game.private),
        "kind": game.kind.key,
        "buttons_only": int(game.buttons_only),
        "contest_id": game.contest_id,
        "sealed_until": game.sealed_until,
        "season": game.season,
        "struck": int(game.struck),
        "channel_id": game.channel_id,
        "message_id": game.message_id,
        "shown_in": game.shown_in,
        "counted": int(game.counted),
        "claimed_at": None if game.private else game.updated_at,  # Its deal's answer comes next.
    }


def _played_columns(game: Game) -> dict[str, Value]:
    return {
        "proven": int(game.proven),
        "practice": game.practice,
        "status": game.status,
        "revision": game.revision,
        "depth": game.depth,
        "redos": game.redos,
        "moves": game.moves,
        "plays": game.plays,
        "started_at": game.started_at,
        "updated_at": game.updated_at,
        "ended_at": game.ended_at,
        "coached": int(game.coached),
        "live": int(game.live),
        "seats": game.seats,
        "mover_id": game.mover_id,
        "takes_suggestions": int(game.takes_suggestions),
        **dict(zip(Aids._fields, game.aids or NO_AIDS, strict=True)),
        **dict(zip(PEAK, game.peak, strict=True)),
        "layout": codec.encode_position(game.position),
        "scene": codec.encode_scene(game.scene),
    }


_PLAIN = (
    *("id", "player_id", "guild_id", "code", "contest_id", "sealed_until", "season", "channel_id"),
    *("message_id", "shown_in", "revision", "depth", "redos", "moves", "started_at", "updated_at"),
    *("ended_at", "mover_id", "plays"),
)
_TRUTHS = (
    "private",
    "struck",
    "proven",
    "coached",
    "live",
    "buttons_only",
    "takes_suggestions",
    "counted",
)
_ENCODED = (
    *("variant", "kind", "status", "seats", "practice", *Aids._fields),
    *(*PEAK, "layout", "scene"),
)
_READ_ALONG = {
    "settings": "SELECT settings FROM players WHERE players.id = player_id",
    "departed": DEPARTED,
    "player_name": """SELECT name FROM names
        WHERE user_id = player_id AND names.guild_id = COALESCE(shown_in, games.guild_id)""",
    "cheers": "SELECT COUNT(*) FROM spectators WHERE game_id = games.id AND cheered = 1",
    "votes": """SELECT COUNT(*) FROM spectators
        WHERE game_id = games.id AND vote_revision = revision""",
}
_NAMES = (*_PLAIN, *_TRUTHS, *_ENCODED, *_READ_ALONG)
_SELECTED = (f"({_READ_ALONG[name]})" if name in _READ_ALONG else name for name in _NAMES)
_SELECT = f"SELECT {', '.join(_SELECTED)} FROM games"


def _decode(values: Row) -> Game:
    row: dict[str, Any] = dict(zip(_NAMES, values, strict=True))
    as_stored: dict[str, Any] = {name: row[name] for name in _PLAIN}
    as_stored |= {name: bool(row[name]) for name in _TRUTHS}
    try:
        rules = VARIANTS[row["variant"]]
        settings = DEFAULT_PREFERENCES if row["settings"] is None else Preference(row["settings"])
        aids = Aids._make(row[name] for name in Aids._fields)
        return Game(
            rules=rules,
            position=codec.decode_position(rules, row["layout"]),
            scene=codec.decode_scene(rules, row["scene"]),
            kind=KINDS[row["kind"]],
            status=Status(row["status"]),
            seats=Seats(row["seats"]),
            practice=row["practice"] and Practice(row["practice"]),
            peak=Peak._make(row[name] for name in PEAK),
            aids=None if row["hints"] is None else aids,
            settings=settings,
            player_name=row["player_name"] or "",
            departed=bool(row["departed"]),
            cheers=row["cheers"],
            votes=row["votes"],
            **as_stored,
        )
    except codec.DAMAGE as error:
        log.error("Game %s can't be read: %r", row["id"], error)
        raise UnreadableGame(row["id"]) from error


def _readable(rows: Iterable[Row]) -> Iterator[Game]:
    """Leaves out damaged games, so that one cannot spoil a list."""
    for row in rows:
        with suppress(UnreadableGame):
            yield _decode(row)


async def _find(reader: Reader, condition: str, *values: Value) -> list[Game]:
    return list(_readable(await reader.fetch(f"{_SELECT} WHERE {condition}", *values)))


async def _in_batches(reader: Reader, condition: str, *values: Value) -> AsyncIterator[Game]:
    """Decoding thousands at once would hold up every click, and few callers want them all."""
    ids = await fetch_column(reader, f"SELECT id FROM games WHERE {condition}", *values)
    for start in range(0, len(ids), _BATCH):
        batch = ids[start : start + _BATCH]
        found = await _find(reader, f"id IN ({placeholders(len(batch))})", *batch)
        for game in sorted(found, key=lambda game: batch.index(game.id)):
            yield game


async def insert(transaction: Transaction, game: Game) -> None:
    row = _dealt_columns(game) | _played_columns(game)
    sql = f"INSERT INTO games ({', '.join(row)}) VALUES ({placeholders(len(row))})"
    await transaction.execute(sql, *row.values())


async def save(transaction: Transaction, game: Game, over_revision: int) -> None:
    """The check is the database's, so that two processes cannot both apply a click."""
    row = _played_columns(game)
    if game.is_open:  # No game reopens, and setting this column rewrites two indexes.
        del row["status"]
    sql = f"UPDATE games SET {' = ?, '.join(row)} = ? WHERE id = ? AND revision = ?"
    if not await transaction.execute(sql, *row.values(), game.id, over_revision):
        raise Stale
    transaction.announce(Topic.GAME, game.id)
    if game.kind.is_contest and not game.is_open:
        await outdate_games(transaction, "id = ?", game.id)


async def abandoned(reader: Reader, before: int, limit: int) -> list[int]:
    """Find open games, last played before then, that still have steps or votes."""
    sql = """SELECT id FROM games WHERE status = 'open' AND updated_at < ? AND (
        EXISTS (SELECT 1 FROM steps WHERE game_id = games.id)
        OR EXISTS (SELECT 1 FROM spectators WHERE game_id = games.id AND vote IS NOT NULL))
        LIMIT ?"""
    return await fetch_column(reader, sql, before, limit)


async def hold(transaction: Transaction, game_id: int) -> bool:
    """Keep a game from being deleted until the transaction ends. False if it has been."""
    sql = "UPDATE games SET revision = revision WHERE id = ?"
    return bool(await transaction.execute(sql, game_id))


async def seal_until(transaction: Transaction, contest_id: int, at: int) -> None:
    sql = "UPDATE games SET sealed_until = ? WHERE contest_id = ? RETURNING id"
    for game_id in await fetch_column(transaction, sql, at, contest_id):
        transaction.announce(Topic.GAME, game_id)


async def count_in_stats(transaction: Transaction, contest_id: int) -> None:
    await transaction.execute("UPDATE games SET counted = 1 WHERE contest_id = ?", contest_id)


async def load(reader: Reader, game_id: int) -> Game | None:
    rows = await reader.fetch(f"{_SELECT} WHERE id = ?", game_id)
    return _decode(rows[0]) if rows else None


async def open_games(reader: Reader, player_id: int) -> list[Game]:
    """The one dealt or played last comes first."""
    condition = "player_id = ? AND status = 'open' ORDER BY updated_at DESC, id DESC"
    return await _find(reader, condition, player_id)


async def finished_games(reader: Reader, player_id: int) -> list[Game]:
    kinds = [key for key, kind in KINDS.items() if kind.in_stats]
    condition = f"""player_id = ? AND status != 'open' AND moves > 0
        AND kind IN ({placeholders(len(kinds))}) ORDER BY ended_at DESC, id DESC LIMIT 25"""
    return await _find(reader, condition, player_id, *kinds)


def finished_in(reader: Reader, guild_id: int, player_id: int) -> AsyncIterator[Game]:
    condition = """player_id = ? AND guild_id + 0 = ? AND status != 'open' AND moves > 0
        ORDER BY ended_at DESC, id DESC"""
    return _in_batches(reader, condition, player_id, guild_id)


async def has_played(reader: Reader, player_id: int, game: str) -> bool:
    """Tell whether a member was ever dealt any variant of this game."""
    keys = [key for key, rules in VARIANTS.items() if rules.game == game]
    sql = f"SELECT 1 FROM games WHERE player_id = ? AND variant IN ({placeholders(len(keys))})"
    return bool(await reader.fetch(f"{sql} LIMIT 1", player_id, *keys))


async def on_deck(reader: Reader, user_id: int, deck: Cards) -> list[Game]:
    """Find the games of these cards that a member was dealt, or moved in as a guest."""
    condition = """id IN (
        SELECT game_id FROM records WHERE deck = ? AND game_id IN (
            SELECT id FROM games WHERE player_id = ?
            UNION ALL SELECT game_id FROM crew WHERE user_id = ? AND moves > 0))"""
    return await _find(reader, condition, format_cards(deck), user_id, user_id)


async def last_variant(reader: Reader, player_id: int) -> Variant | None:
    """Return the variant of the last game that the player chose for themselves."""
    sql = """SELECT variant FROM games WHERE player_id = ? AND contest_id IS NULL
        ORDER BY id DESC LIMIT 1"""
    return VARIANTS.get(await fetch_value(reader, sql, player_id))


async def count_untouched(
    reader: Reader, player_id: int, guild_id: int | None, after_id: int
) -> int:
    """Count a player's public tables in a server on which no move was ever made."""
    sql = """SELECT COUNT(*) FROM games WHERE player_id = ? AND id > ?
        AND moves = 0 AND shown_in + 0 = ?"""
    return int(await fetch_value(reader, sql, player_id, after_id, guild_id))


async def live_games(reader: Reader, guild_id: int, since: int) -> list[Game]:
    condition = """shown_in = ? AND status = 'open' AND moves > 0 AND message_id IS NOT NULL
        AND updated_at >= ? ORDER BY updated_at DESC LIMIT 200"""
    return await _find(reader, condition, guild_id, since)


async def contest_games(reader: Reader, contest_id: int) -> list[Game]:
    """The best comes first."""
    return sorted(await _find(reader, "contest_id = ?", contest_id), key=lambda g: g.result.order)


async def contest_game(reader: Reader, contest_id: int, player_id: int) -> Game | None:
    sql = f"{_SELECT} WHERE player_id = ? AND contest_id = ?"
    return next(map(_decode, await reader.fetch(sql, player_id, contest_id)), None)


def results(reader: Reader, guild_id: int, player_id: int, *, struck: bool) -> AsyncIterator[Game]:
    """Yield a player's games that stand on a server's boards, or the struck ones, newest first."""
    condition = f"""player_id = ? AND guild_id + 0 = ? AND peak_cards > 0
        AND struck {"!=" if struck else "="} 0 ORDER BY peak_at DESC"""
    return _in_batches(reader, condition, player_id, guild_id)  # `+ 0` picks the player's index.


def every_game(reader: Reader) -> AsyncIterator[Game]:
    """The oldest comes first. Damaged games are logged and left out."""
    return _in_batches(reader, "1 = 1 ORDER BY id")


async def count_all(reader: Reader) -> int:
    return int(await fetch_value(reader, "SELECT COUNT(*) FROM games"))


async def count_open(reader: Reader) -> int:
    return int(await fetch_value(reader, "SELECT COUNT(*) FROM games WHERE status = 'open'"))
