"""Each proven deal has a par and a grade, which every game of that deal shares."""

from bot.model.game import Game
from bot.model.terms import Par
from bot.storage.codec import deck_id
from bot.storage.database import Reader, Transaction
from engine.cards import format_cards
from engine.deals import Deal
from engine.grade import Grade
from engine.moves import Line
from engine.play import count_plays
from engine.variant import Variant

_COLUMNS = {"move": "moves", "play": "plays"}
_OF_DEAL = "deck_id = ? AND variant = ?"


async def add(transaction: Transaction, rules: Variant, deal: Deal) -> None:
    """Its winning line sets both of its pars, until a better one is known."""
    if moves := deal.par or len(deal.solution):
        sql = """INSERT INTO pars (deck_id, variant, moves, plays, grade) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT DO NOTHING"""
        plays = count_plays(rules, deal.solution) or moves
        await transaction.execute(sql, *_key_of(rules, deal), moves, plays, deal.grade)


async def lower_plays(transaction: Transaction, rules: Variant, deal: Deal, win: Line) -> None:
    await _lower(transaction, _key_of(rules, deal), "plays", count_plays(rules, win))


async def of_deal(reader: Reader, rules: Variant, deal: Deal) -> Par | None:
    """Return its par in moves."""
    sql = f"SELECT moves, grade FROM pars WHERE {_OF_DEAL}"
    rows = await reader.fetch(sql, *_key_of(rules, deal))
    return next((Par(moves, grade and Grade(grade)) for moves, grade in rows), None)


async def of(reader: Reader, game: Game) -> Par | None:
    """Return its deal's par, in the unit that the game counts in."""
    column = _COLUMNS[game.unit]
    sql = f"""SELECT {column}, grade, (SELECT par_beaten FROM records WHERE game_id = ?)
        FROM pars WHERE {_OF_DEAL} AND {column} IS NOT NULL"""
    if key := await _key(reader, game):
        for moves, grade, beaten in await reader.fetch(sql, game.id, *key):
            return Par(moves, grade and Grade(grade), beaten)
    return None


async def lower(transaction: Transaction, won: Game) -> None:
    """A win without the bot's advice may set a new par. Undone moves count, as on the boards."""
    if won.coached or (won.aids and (won.aids.hints or won.aids.rewinds)):
        return
    if key := await _key(transaction, won):
        column, spent = _COLUMNS[won.unit], won.spent
        beaten = f"SELECT {column} FROM pars WHERE {_OF_DEAL} AND {column} > ?"
        sql = f"UPDATE records SET par_beaten = ({beaten}) WHERE game_id = ?"
        await transaction.execute(sql, *key, spent, won.id)
        await _lower(transaction, key, column, spent)


async def lower_to(transaction: Transaction, game: Game, count: int) -> None:
    """Lower its deal's par, in the game's unit, to a win that the bot has found."""
    if key := await _key(transaction, game):
        await _lower(transaction, key, _COLUMNS[game.unit], count)


async def _lower(transaction: Transaction, key: tuple[int, str], column: str, count: int) -> None:
    sql = f"UPDATE pars SET {column} = ? WHERE {_OF_DEAL} AND ({column} IS NULL OR {column} > ?)"
    await transaction.execute(sql, count, *key, count)


def _key_of(rules: Variant, deal: Deal) -> tuple[int, str]:
    return deck_id(format_cards(deal.deck)), rules.key


async def _key(reader: Reader, game: Game) -> tuple[int, str] | None:
    """Return None for a game that began part of the way through its deal, or from a paste."""
    sql = "SELECT deck FROM records WHERE game_id = ? AND prelude = '' AND board IS NULL"
    deck = await reader.value(sql, game.id)
    return (deck_id(deck), game.rules.key) if deck else None
