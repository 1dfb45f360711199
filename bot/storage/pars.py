"""Each proven deal's par and grade, which every game of that deal shares."""

from bot.model.game import Game
from bot.model.terms import Par
from bot.storage.codec import deck_id
from bot.storage.database import Reader, Transaction, fetch_value
from engine.cards import format_cards
from engine.deals import Deal
from engine.grade import Grade
from engine.variant import Variant

_OF_DEAL = "deck_id = ? AND variant = ?"


async def add(transaction: Transaction, rules: Variant, deal: Deal) -> None:
    if moves := deal.par or len(deal.solution):
        sql = """INSERT INTO pars (deck_id, variant, moves, grade) VALUES (?, ?, ?, ?)
            ON CONFLICT DO NOTHING"""
        key = deck_id(format_cards(deal.deck)), rules.key
        await transaction.execute(sql, *key, moves, deal.grade)


async def of(reader: Reader, game: Game) -> Par | None:
    sql = f"""SELECT moves, grade, (SELECT par_beaten FROM records WHERE game_id = ?)
        FROM pars WHERE {_OF_DEAL}"""
    if key := await _key(reader, game):
        for moves, grade, beaten in await reader.fetch(sql, game.id, *key):
            return Par(moves, grade and Grade(grade), beaten)
    return None


async def lower(transaction: Transaction, won: Game) -> None:
    """If a win beat par without the bot's advice. Undone moves count, as they do on the boards."""
    if won.coached or (won.aids and won.aids.hints):
        return
    if key := await _key(transaction, won):
        longer = f"{_OF_DEAL} AND moves > ?"
        sql = f"UPDATE records SET par_beaten = (SELECT moves FROM pars WHERE {longer})"
        await transaction.execute(f"{sql} WHERE game_id = ?", *key, won.moves, won.id)
        sql = f"UPDATE pars SET moves = ? WHERE {longer}"
        await transaction.execute(sql, won.moves, *key, won.moves)


async def _key(reader: Reader, game: Game) -> tuple[int, str] | None:
    """None for a game that began part of the way through its deal, or from a pasted board."""
    sql = "SELECT deck FROM records WHERE game_id = ? AND prelude = '' AND board IS NULL"
    deck = await fetch_value(reader, sql, game.id)
    return (deck_id(deck), game.rules.key) if deck else None
