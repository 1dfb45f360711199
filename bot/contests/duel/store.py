"""Stores duels and who is in them. Their results are the duellists' games."""

from bot.contests.duel.model import ACCEPTANCE_NOTICE, DUEL, DUEL_POST, Answer, Duel
from bot.model.counting import Result
from bot.storage import codec, results
from bot.storage.database import Reader, Row, Transaction, Value
from bot.storage.outdating import names_member, shows_games
from bot.storage.personal_data import MEMBER_COLUMNS
from engine.deals import Deal
from engine.games import VARIANTS

_SEAT = "(SELECT user_id FROM duellists WHERE duel_id = duels.id AND seat = {})"
_IS_LOST = f"""NOT EXISTS (SELECT 1 FROM posts WHERE kind = '{DUEL_POST}' AND posts.id = duels.id
    AND COALESCE(message_id, claimed_at) IS NOT NULL)"""
_SELECT = f"""SELECT id, guild_id, channel_id, answer, invited_at, deadline, variant,
    {_SEAT.format(0)}, {_SEAT.format(1)}, {_IS_LOST}, by_plays FROM duels"""
_OF_MEMBER = "id IN (SELECT duel_id FROM duellists WHERE user_id = ?)"
_OF_PAIR = f"{_OF_MEMBER} AND {_OF_MEMBER} AND guild_id = ?"

MEMBER_COLUMNS["duellists"] = "user_id"
for _post in (DUEL_POST, ACCEPTANCE_NOTICE):
    names_member(_post, f"SELECT guild_id, id FROM duels WHERE {_OF_MEMBER}")
shows_games(ACCEPTANCE_NOTICE, "SELECT guild_id, contest_id FROM {games}")
# A duel's result is also in the score of the player's later ones.
shows_games(
    DUEL_POST,
    f"""SELECT DISTINCT guild_id, duel_id FROM duellists JOIN (
        SELECT guild_id, player_id, MIN(contest_id) AS since FROM {{games}} WHERE kind = '{DUEL}'
        GROUP BY guild_id, player_id) AS earliest ON user_id = player_id AND duel_id >= since""",
)


def _decode(row: Row) -> Duel:
    *head, variant, inviter_id, rival_id, is_lost, by_plays = row
    rest = VARIANTS[variant], inviter_id, rival_id, bool(is_lost), bool(by_plays)
    return Duel._make((*head[:3], Answer(head[3]), *head[4:], *rest))


async def _find(reader: Reader, condition: str, *values: Value) -> list[Duel]:
    rows = await reader.fetch(f"{_SELECT} WHERE {condition} ORDER BY id", *values)
    return list(map(_decode, rows))


async def insert(transaction: Transaction, duel: Duel, deal: Deal) -> None:
    sql = """INSERT INTO duels
        (id, guild_id, channel_id, answer, invited_at, deadline, variant, by_plays,
        deck, code, solution) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    terms = duel.rules.key, int(duel.by_plays)
    await transaction.execute(sql, *duel[:6], *terms, *codec.encode_deal(deal))
    await save_answer(transaction, duel)


async def save_answer(transaction: Transaction, duel: Duel) -> None:
    sql = "UPDATE duels SET answer = ?, deadline = ? WHERE id = ?"
    await transaction.execute(sql, duel.answer, duel.deadline, duel.id)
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
    """Return a member's duels whose time has not run out, whatever has become of them."""
    return await _find(reader, f"{_OF_MEMBER} AND deadline > ?", user_id, now)


async def history_of(reader: Reader, duel: Duel) -> list[tuple[Duel, list[Result]]]:
    """Return the pair's duels in that server up to this one, each with its results."""
    condition, values = f"{_OF_PAIR} AND id <= ?", (*duel.duellists, duel.guild_id, duel.id)
    played = await results.by_contest(reader, f"SELECT id FROM duels WHERE {condition}", *values)
    return [(each, played[each.id]) for each in await _find(reader, condition, *values)]
