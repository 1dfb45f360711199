"""These queries keep duels and who is in them. Their results are the duellists' games."""

from collections import defaultdict

from bot.contests.duel.model import ACCEPTANCE_NOTICE, DUEL, DUEL_POST, Duel
from bot.model.counting import Result
from bot.model.request import Request
from bot.storage import codec, results
from bot.storage.database import Reader, Transaction
from bot.storage.outdating import names_member, shows_games
from bot.storage.personal_data import MEMBER_COLUMNS
from bot.storage.rows import Rows
from engine.deals import Deal

DUELS = Rows(
    "duels",
    Duel,
    along={
        "inviter_id": "SELECT user_id FROM duellists WHERE duel_id = duels.id AND seat = 0",
        "rival_id": "SELECT user_id FROM duellists WHERE duel_id = duels.id AND seat = 1",
        "is_lost": f"""NOT EXISTS (SELECT 1 FROM posts WHERE kind = '{DUEL_POST}'
            AND posts.id = duels.id AND COALESCE(message_id, claimed_at) IS NOT NULL)""",
    },
)
_OF_MEMBER = "id IN (SELECT duel_id FROM duellists WHERE user_id = ?)"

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


async def insert(transaction: Transaction, duel: Duel, deal: Deal) -> None:
    deck, code, solution = codec.encode_deal(deal)
    await DUELS.insert(transaction, duel, deck=deck, code=code, solution=solution)
    await save_answer(transaction, duel)


async def save_answer(transaction: Transaction, duel: Duel) -> None:
    sql = "UPDATE duels SET answer = ?, deadline = ? WHERE id = ?"
    await transaction.execute(sql, duel.answer, duel.deadline, duel.id)
    sql = "INSERT INTO duellists (duel_id, seat, user_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    await transaction.execute_many(sql, [(duel.id, *seat) for seat in enumerate(duel.duellists)])


async def deal_of(reader: Reader, duel: Duel) -> Deal:
    [row] = await reader.fetch("SELECT deck, code, solution FROM duels WHERE id = ?", duel.id)
    return codec.decode_deal(duel.rules, *row)


async def running_for(reader: Reader, request: Request) -> list[Duel]:
    """Return the asker's duels whose time has not run out, whatever has become of them."""
    condition = f"{_OF_MEMBER} AND deadline > ? ORDER BY id"
    return await DUELS.find(reader, condition, request.user_id, request.at)


async def history_of(reader: Reader, duel: Duel) -> list[tuple[Duel, list[Result]]]:
    """Return the pair's duels in that server up to this one, each with its results."""
    theirs = f"{_OF_MEMBER} AND {_OF_MEMBER} AND guild_id = ? AND id <= ?"
    values, played = (*duel.duellists, duel.guild_id, duel.id), defaultdict(list)
    in_those = f"contest_id IN (SELECT id FROM duels WHERE {theirs})"
    for result in await results.where(reader, in_those, *values):
        played[result.contest_id].append(result)
    return [(each, played[each.id]) for each in await DUELS.find(reader, theirs, *values)]
