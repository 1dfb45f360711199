"""A player's settings and personal figures, which follow them from server to server."""

from typing import NamedTuple

from bot.game import DEFAULT_SETTINGS, Game, Setting
from bot.storage.database import Reader, Transaction, fetch_value
from engine.games import VARIANTS
from engine.rules import Rules

_RANKED_WIN = "status = 'won' AND kind = 'solo' AND practice IS NULL AND struck = 0"


class Figures(NamedTuple):
    rules: Rules
    played: int
    won: int
    best_time: int | None
    fewest_moves: int | None


class Outcome(NamedTuple):
    variant: str
    winning_time: int | None


async def settings_of(reader: Reader, player_id: int) -> Setting:
    stored = await fetch_value(reader, "SELECT settings FROM players WHERE id = ?", player_id)
    return DEFAULT_SETTINGS if stored is None else Setting(stored)


async def set_settings(transaction: Transaction, player_id: int, settings: Setting) -> None:
    sql = """INSERT INTO players (id, settings) VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET settings = excluded.settings"""
    await transaction.execute(sql, player_id, settings.value)


async def figures_of(reader: Reader, player_id: int) -> list[Figures]:
    """Every game counts as played or won; only ranked ones set a best."""
    sql = f"""
        SELECT variant, COUNT(*), COUNT(CASE WHEN status = 'won' THEN 1 END),
            MIN(CASE WHEN {_RANKED_WIN} THEN peak_time END),
            MIN(CASE WHEN {_RANKED_WIN} THEN peak_moves END)
        FROM games WHERE player_id = ? AND moves > 0 GROUP BY variant"""
    found = {variant: figures for variant, *figures in await reader.fetch(sql, player_id)}
    return [Figures(rules, *found[key]) for key, rules in VARIANTS.items() if key in found]


async def bests_before(reader: Reader, game: Game) -> tuple[int | None, int | None]:
    """The best time and the fewest moves that the player had when this game ended."""
    sql = f"""SELECT MIN(peak_time), MIN(peak_moves) FROM games
        WHERE player_id = ? AND {_RANKED_WIN} AND variant = ? AND ended_at <= ? AND id != ?"""
    [(time, moves)] = await reader.fetch(
        sql, game.player_id, game.rules.key, game.ended_at, game.id
    )
    return time, moves


async def outcomes_of(reader: Reader, player_id: int) -> list[Outcome]:
    """Finished games that were not practice, oldest first."""
    sql = """
        SELECT variant, CASE WHEN status = 'won' THEN ended_at - started_at END FROM games
        WHERE player_id = ? AND status != 'open' AND moves > 0 AND practice IS NULL AND struck = 0
        ORDER BY ended_at, id"""
    return [Outcome(*row) for row in await reader.fetch(sql, player_id)]
