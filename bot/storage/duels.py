"""Duels and who is in them. Their results are the duellists' games."""

from bot.model.duels import Answer, Duel
from bot.storage import codec
from bot.storage.database import Reader, Transaction, Value, fetch_value
from engine.deals import Deal
from engine.games import VARIANTS

_SEAT = "(SELECT user_id FROM duellists WHERE duel_id = duels.id AND seat = {})"
_SELECT = f"""SELECT id, guild_id, channel_id, message_id, answer, deadline, variant,
    {_SEAT.format(0)}, {_SEAT.format(1)} FROM duels"""
_OF_MEMBER = "id IN (SELECT duel_id FROM duellists WHERE user_id = ?)"


async def _find(reader: Reader, condition: str, *values: Value) -> list[Duel]:
    rows = await reader.fetch(f"{_SELECT} WHERE {condition} ORDER BY id", *values)
    return [
        Duel._make((*place, Answer(answer), deadline, VARIANTS[variant], challenger, rival))
        for *place, answer, deadline, variant, challenger, rival in rows
    ]


async def insert(transaction: Transaction, duel: Duel, deal: Deal) -> None:
    sql = """INSERT INTO duels
        (id, guild_id, channel_id, message_id, answer, deadline, variant, deck, code, solution)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    await transaction.execute(sql, *duel[:6], duel.rules.key, *codec.encode_deal(deal))
    await save_answer(transaction, duel)


async def save_answer(transaction: Transaction, duel: Duel) -> None:
    await transaction.execute("UPDATE duels SET answer = ? WHERE id = ?", duel.answer, duel.id)
    sql = "INSERT INTO duellists (duel_id, seat, user_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    await transaction.execute_many(sql, [(duel.id, *seat) for seat in enumerate(duel.duellists)])


async def load(reader: Reader, duel_id: int) -> Duel | None:
    return next(iter(await _find(reader, "id = ?", duel_id)), None)


async def lock(transaction: Transaction, duel_id: int) -> Duel | None:
    """Load a duel, and keep others from changing it until the transaction ends."""
    await transaction.execute("UPDATE duels SET answer = answer WHERE id = ?", duel_id)
    return await load(transaction, duel_id)


async def deal_of(reader: Reader, duel: Duel) -> Deal:
    [row] = await reader.fetch("SELECT deck, code, solution FROM duels WHERE id = ?", duel.id)
    return codec.decode_deal(duel.rules, row)


async def running_for(reader: Reader, user_id: int, now: int) -> list[Duel]:
    """A member's duels whose 24 hours have not run out, whatever has become of them."""
    return await _find(reader, f"{_OF_MEMBER} AND deadline > ?", user_id, now)


async def between(reader: Reader, duel: Duel) -> list[Duel]:
    """The two duellists' duels in that server, up to this one."""
    condition = f"{_OF_MEMBER} AND {_OF_MEMBER} AND guild_id = ? AND id <= ?"
    return await _find(reader, condition, *duel.duellists, duel.guild_id, duel.id)


async def note_message(transaction: Transaction, duel_id: int, message_id: int) -> None:
    await transaction.execute("UPDATE duels SET message_id = ? WHERE id = ?", message_id, duel_id)


async def unsettled(reader: Reader) -> list[Duel]:
    """Those whose end the channel has yet to be shown."""
    return await _find(reader, "settled = 0")


async def shown(reader: Reader, duel_id: int) -> str:
    return str(await fetch_value(reader, "SELECT shown FROM duels WHERE id = ?", duel_id))


async def note_shown(transaction: Transaction, duel_id: int, progress: str, settled: bool) -> None:
    sql = "UPDATE duels SET shown = ?, settled = ? WHERE id = ?"
    await transaction.execute(sql, progress, int(settled), duel_id)
