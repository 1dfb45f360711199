"""Proven deals that wait to be handed out, each just once."""

from contextlib import suppress

from bot.storage import codec
from bot.storage.database import Reader, Transaction, fetch_value
from engine.deals import Deal
from engine.games import VARIANTS
from engine.rules import Rules


async def add(transaction: Transaction, rules: Rules, deal: Deal) -> None:
    sql = "INSERT INTO deal_pool (variant, deck, code, solution) VALUES (?, ?, ?, ?)"
    await transaction.execute(sql, rules.key, *codec.encode_deal(deal))


async def take(transaction: Transaction, rules: Rules) -> Deal | None:
    pick = "SELECT deck FROM deal_pool WHERE variant = ? LIMIT 1"
    claim = "DELETE FROM deal_pool WHERE deck = ? RETURNING deck, code, solution"
    # Of two processes that pick the same deal, only one deletes it; the other picks again.
    while deck := await fetch_value(transaction, pick, rules.key):
        for row in await transaction.fetch(claim, deck):
            with suppress(*codec.DAMAGE):  # A damaged deal is dropped, or it would block the rest.
                return codec.decode_deal(rules, row)
    return None


async def depths(reader: Reader) -> dict[str, int]:
    rows = await reader.fetch("SELECT variant, COUNT(*) FROM deal_pool GROUP BY variant")
    counts = {row[0]: row[1] for row in rows}
    return {key: counts.get(key, 0) for key in VARIANTS}
