"""Dealing a game as it was asked for, or asking the player to make room first."""

from collections.abc import Awaitable
from typing import NamedTuple, Self

from bot.model.game import Game
from bot.services.dealer import NoRoom
from cogs.common.reply import Reply
from cogs.deal.screens import no_room_screen
from cogs.deal.threads import post_new_table
from engine.games import VARIANTS
from engine.grade import Grade
from engine.message import words_of
from engine.variant import Variant


class Order(NamedTuple):
    """A new game as it was asked for. It rides in a control while the player makes room."""

    rules: Variant
    private: bool = False
    winnable: bool = True
    code: str | None = None
    level: Grade | None = None

    def __str__(self) -> str:
        order = f"{self.rules.key}/{self.private:d}/{self.winnable:d}/{(self.code or '').strip()}"
        return f"{order}/{self.level}" if self.level else order

    @classmethod
    def parse(cls, text: str) -> Self:
        variant, private, winnable, code, *level = text.split("/")
        grade = Grade(level[0]) if level else None
        return cls(VARIANTS[variant], private == "1", winnable == "1", code or None, grade)


async def deal(reply: Reply, order: Order) -> Game | None:
    """None if the player has been asked to make room first."""
    dealer, request = reply.services.dealer, reply.request
    rules, private, winnable, code, level = order
    if level:
        dealing = dealer.at_level(request, rules, level, private=private)
    elif code is None:
        dealing = dealer.new_game(request, rules, private=private, winnable=winnable)
    else:
        dealing = dealer.from_code(request, rules, code, private=private)
    return await if_room(reply, dealing, str(order))


async def if_room(reply: Reply, dealing: Awaitable[Game], order: str = "") -> Game | None:
    try:
        return await dealing
    except NoRoom as full:
        await reply.send(no_room_screen(words_of(full), full.open_games, order), private=True)
        return None


async def deal_and_post(reply: Reply, order: Order) -> None:
    if game := await deal(reply, order):
        await post_new_table(reply, game)
