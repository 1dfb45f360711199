"""Proven deals wait here to be handed out, each just once."""

from contextlib import suppress

from bot.storage import codec, pars
from bot.storage.database import Reader, Transaction
from engine.deals import Deal
from engine.games import VARIANTS
from engine.variant import Variant


async def add(transaction: Transaction, rules: Variant, deal: Deal, shelf: str = "") -> None:
    """`Order.shelf` names the shelves. Ranked games take from the one with no name."""
    sql = "INSERT INTO deal_pool (variant, level, deck, code, solution) VALUES (?, ?, ?, ?, ?)"
    await transaction.execute(sql, rules.key, shelf, *codec.encode_deal(deal))
    await pars.add(transaction, rules, deal)


async def take(transaction: Transaction, rules: Variant, shelf: str = "") -> Deal | None:
    pick = "SELECT deck FROM deal_pool WHERE variant = ? AND level = ? LIMIT 1"
    claim = "DELETE FROM deal_pool WHERE deck = ? RETURNING deck, code, solution"
    # Of two processes that pick the same deal, only one deletes it; the other picks again.
    while deck := await transaction.value(pick, rules.key, shelf):
        for row in await transaction.fetch(claim, deck):
            with suppress(*codec.DAMAGE):  # A damaged deal is dropped, or it would block the rest.
                return codec.decode_deal(rules, *row)
    return None


async def depths(reader: Reader, shelf: str = "") -> dict[str, int]:
    sql = "SELECT variant, COUNT(*) FROM deal_pool WHERE level = ? GROUP BY variant"
    counts = {row[0]: row[1] for row in await reader.fetch(sql, shelf)}
    return {key: counts.get(key, 0) for key in VARIANTS}
