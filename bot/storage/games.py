"""These queries save and find games."""

import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from operator import attrgetter

from bot.errors import NoSuchGame, Stale, UnreadableGame
from bot.model.game import Game
from bot.model.kinds import KINDS, Kind
from bot.model.posts import Topic
from bot.model.request import Request
from bot.model.terms import DEFAULT_PREFERENCES
from bot.storage.codec import DAMAGE
from bot.storage.database import Reader, Row, Transaction, Value, placeholders
from bot.storage.outdating import outdate_games
from bot.storage.rows import Rows
from engine.cards import Cards, format_cards
from engine.games import VARIANTS, find_rules
from engine.variant import Variant

log = logging.getLogger(__name__)
_BATCH = 50
THEIRS = "player_id = ? AND guild_id + 0 = ?"
"""This picks a member's games in a server. The `+ 0` makes the database use the player's index."""
DEPARTED = """EXISTS (SELECT 1 FROM departures
    WHERE departures.user_id = games.player_id AND departures.guild_id = games.guild_id)"""
_GAMES = Rows(
    "games",
    Game,
    along={
        "departed": DEPARTED,
        "preferences": f"""COALESCE(
            (SELECT settings FROM players WHERE id = player_id), {DEFAULT_PREFERENCES.value})""",
        "player_name": """COALESCE((SELECT name FROM names
            WHERE user_id = player_id AND guild_id = COALESCE(shown_in, games.guild_id)), '')""",
        "cheers": "SELECT COUNT(*) FROM spectators WHERE game_id = games.id AND cheered = 1",
        "votes": """SELECT COUNT(*) FROM spectators
            WHERE game_id = games.id AND vote_revision = revision""",
    },
)


def _decode(row: Row) -> Game:
    try:
        return _GAMES.decode(row)
    except DAMAGE as error:
        log.error("Game %s can't be read: %r", row[0], error)
        raise UnreadableGame(row[0]) from error


async def _first(reader: Reader, condition: str, *values: Value) -> Game | None:
    return next(map(_decode, await _GAMES.fetch(reader, condition, *values)), None)


async def _find(reader: Reader, condition: str, *values: Value) -> list[Game]:
    """Damaged games are left out, so that one cannot spoil a list."""
    found = []
    for row in await _GAMES.fetch(reader, condition, *values):
        with suppress(UnreadableGame):
            found.append(_decode(row))
    return found


async def _in_batches(reader: Reader, condition: str, *values: Value) -> AsyncIterator[Game]:
    """Decoding thousands at once would hold up every click, and few callers want them all."""
    ids = await reader.column(f"SELECT id FROM games WHERE {condition}", *values)
    for start in range(0, len(ids), _BATCH):
        batch = ids[start : start + _BATCH]
        found = await _find(reader, f"id IN ({placeholders(len(batch))})", *batch)
        for game in sorted(found, key=lambda game: batch.index(game.id)):
            yield game


async def insert(transaction: Transaction, game: Game) -> None:
    """A public table starts out claimed, since the answer to its deal comes next."""
    await _GAMES.insert(transaction, game, claimed_at=None if game.private else game.updated_at)


async def save(transaction: Transaction, before: Game, after: Game) -> None:
    """The check is the database's, so that two processes cannot both apply a click."""
    as_read = {"id": before.id, "revision": before.revision}
    # A hint that was saved meanwhile must not stay on show over another position.
    if not await _GAMES.update(transaction, before, after, "scene", **as_read):
        raise Stale
    transaction.announce(Topic.GAME, after.id)
    if after.kind.is_contest and not after.is_open:
        await outdate_games(transaction, "id = ?", after.id)


async def abandoned(reader: Reader, before: int, limit: int) -> list[int]:
    """Find open games, last played before then, that still have steps or votes."""
    sql = """SELECT id FROM games WHERE status = 'open' AND updated_at < ? AND (
        EXISTS (SELECT 1 FROM steps WHERE game_id = games.id)
        OR EXISTS (SELECT 1 FROM spectators WHERE game_id = games.id AND vote IS NOT NULL))
        LIMIT ?"""
    return await reader.column(sql, before, limit)


async def hold(transaction: Transaction, game_id: int) -> None:
    """Keep a game from being deleted until the transaction ends."""
    if not await transaction.execute("UPDATE games SET revision = revision WHERE id = ?", game_id):
        raise NoSuchGame


async def seal_until(transaction: Transaction, contest_id: int, at: int) -> None:
    sql = "UPDATE games SET sealed_until = ? WHERE contest_id = ? RETURNING id"
    for game_id in await transaction.column(sql, at, contest_id):
        transaction.announce(Topic.GAME, game_id)


async def count_in_stats(transaction: Transaction, contest_id: int) -> None:
    await transaction.execute("UPDATE games SET counted = 1 WHERE contest_id = ?", contest_id)


async def delete_kind(transaction: Transaction, player_id: int, kind: Kind) -> None:
    sql = "DELETE FROM games WHERE player_id = ? AND kind = ?"
    await transaction.execute(sql, player_id, kind.key)


async def load(reader: Reader, game_id: int) -> Game | None:
    return await _first(reader, "id = ?", game_id)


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
    condition = f"{THEIRS} AND status != 'open' AND moves > 0 ORDER BY ended_at DESC, id DESC"
    return _in_batches(reader, condition, player_id, guild_id)


async def has_played(reader: Reader, player_id: int, game: str) -> bool:
    """Tell whether a member was ever dealt any variant of this game."""
    keys = [key for key, rules in VARIANTS.items() if rules.game == game]
    condition = f"player_id = ? AND variant IN ({placeholders(len(keys))})"
    return await reader.has("games", condition, player_id, *keys)


async def has_moved(reader: Reader, player_id: int) -> bool:
    return await reader.has("games", "player_id = ? AND moves > 0", player_id)


async def on_deck(reader: Reader, user_id: int, deck: Cards) -> list[Game]:
    """Find the games of these cards that a member was dealt, or moved in as a guest."""
    condition = """id IN (
        SELECT game_id FROM records WHERE deck = ? AND game_id IN (
            SELECT id FROM games WHERE player_id = ?
            UNION ALL SELECT game_id FROM crew WHERE user_id = ? AND moves > 0))"""
    return await _find(reader, condition, format_cards(deck), user_id, user_id)


async def last_variant(reader: Reader, player_id: int) -> Variant:
    """Return the variant of the last game that the player chose, or else the default."""
    sql = """SELECT variant FROM games WHERE player_id = ? AND contest_id IS NULL
        ORDER BY id DESC LIMIT 1"""
    return VARIANTS.get(await reader.value(sql, player_id)) or find_rules()


async def count_untouched(reader: Reader, request: Request, after_id: int) -> int:
    """Count the asker's public tables in this server on which no move was ever made."""
    sql = """SELECT COUNT(*) FROM games WHERE player_id = ? AND id > ?
        AND moves = 0 AND shown_in + 0 = ?"""
    return await reader.number(sql, request.user_id, after_id, request.guild_id)


async def live_games(reader: Reader, guild_id: int, since: int) -> list[Game]:
    condition = """shown_in = ? AND status = 'open' AND moves > 0 AND message_id IS NOT NULL
        AND updated_at >= ? ORDER BY updated_at DESC LIMIT 200"""
    return await _find(reader, condition, guild_id, since)


async def contest_games(reader: Reader, contest_id: int) -> list[Game]:
    """The best comes first."""
    return sorted(await _find(reader, "contest_id = ?", contest_id), key=attrgetter("order"))


async def contest_game(reader: Reader, contest_id: int, player_id: int) -> Game | None:
    return await _first(reader, "player_id = ? AND contest_id = ?", player_id, contest_id)


def results(reader: Reader, guild_id: int, player_id: int, *, struck: bool) -> AsyncIterator[Game]:
    """Yield a player's games that stand on a server's boards, or the struck ones, newest first."""
    condition = f"{THEIRS} AND peak_cards > 0 AND struck {'!=' if struck else '='} 0"
    return _in_batches(reader, f"{condition} ORDER BY peak_at DESC", player_id, guild_id)


def every_game(reader: Reader) -> AsyncIterator[Game]:
    """The oldest comes first. Damaged games are logged and left out."""
    return _in_batches(reader, "1 = 1 ORDER BY id")


async def count_all(reader: Reader) -> int:
    return await reader.number("SELECT COUNT(*) FROM games")


async def count_open(reader: Reader) -> int:
    return await reader.number("SELECT COUNT(*) FROM games WHERE status = 'open'")
