"""A long history is stored here as the bot stores one, but without being played."""

import json
from dataclasses import replace
from random import Random

from bot.model.clock import MINUTE, first_id
from bot.model.request import Request
from bot.model.terms import Aids, Peak, Status
from bot.services.lifecycle import fresh_game
from bot.storage import games, history, standings
from engine.games import KLONDIKE
from engine.moves import format_line
from engine.play import apply_line
from tests.support.samples import winning_deal

RULES = KLONDIKE[3]
DEAL = winning_deal(RULES)
_WON = apply_line(RULES, DEAL.start(RULES), DEAL.solution)


def finished_game(user_id, guild_id, at, *contest):
    """Half are wins, a fifth of those are aided, and each has a public table."""
    random = Random(at + user_id)
    game = fresh_game(Request(0, user_id, guild_id, guild_id + 1, at), RULES, DEAL, *contest)
    won, time = random.random() < 0.5, random.randint(2 * MINUTE, 9 * MINUTE)
    peak = Peak(52 if won else random.randint(1, 40), random.randint(90, 200), time, at + time)
    return replace(
        game,
        id=first_id(at) + user_id,
        position=_WON,
        status=Status.WON if won else Status.GIVEN_UP,
        moves=peak.moves,
        peak=peak,
        aids=Aids(hints=int(random.random() < 0.2)),
        started_at=at,
        ended_at=peak.at,
        message_id=first_id(at) + user_id,
        shown_in=guild_id,
    )


async def store_finished(transaction, game):
    """Its record has one press for each move of the deal's win."""
    await games.insert(transaction, game)
    await transaction.execute("UPDATE games SET shown_revision = revision WHERE id = ?", game.id)
    await history.begin(transaction, game.id, DEAL)
    random, at = Random(game.id), game.started_at
    times = sorted(random.randrange(at, game.ended_at) for _ in DEAL.solution)
    clicks = json.dumps([(1, number, at) for number, at in enumerate(times, 1)])
    sql = "UPDATE records SET line = ?, clicks = ? WHERE game_id = ?"
    await transaction.execute(sql, format_line(DEAL.solution), clicks, game.id)


async def give_history(transaction, user_id, guild_id, count, until):
    """The games were begun 50 minutes apart, so that 10,000 take about a year."""
    for number in range(count, 0, -1):
        game = finished_game(user_id, guild_id, until - number * 50 * MINUTE)
        await store_finished(transaction, game)
        await standings.enter(transaction, game)
