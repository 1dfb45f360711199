"""A game is dealt as it was asked for, once its player has made room for it."""

from collections.abc import Awaitable
from typing import NamedTuple, Self

from bot.errors import Refusal, Stale
from bot.model.game import Game
from bot.model.request import Ref
from bot.services.dealer import NoRoom
from bot.text.wording import summary_of
from cogs.common.controls import Action, Control, parse_id
from cogs.common.markup import small
from cogs.common.parts import Menu, Option, Part
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.deal.threads import post_new_table
from engine.games import VARIANTS
from engine.grade import Grade
from engine.message import _, words_of
from engine.variant import Variant


class Wish(NamedTuple):
    """It says which new game was asked for, and rides in a control while the player makes room."""

    rules: Variant
    private: bool = False
    winnable: bool = True
    code: str | None = None
    level: Grade | None = None

    def __str__(self) -> str:
        wish = f"{self.rules.key}/{self.private:d}/{self.winnable:d}/{(self.code or '').strip()}"
        return f"{wish}/{self.level}" if self.level else wish

    @classmethod
    def parse(cls, text: str) -> Self:
        variant, private, winnable, code, *level = text.split("/")
        grade = Grade(level[0]) if level else None
        return cls(VARIANTS[variant], private == "1", winnable == "1", code or None, grade)


async def deal(reply: Reply, wish: Wish) -> Game | None:
    """Return None if the player has been asked to make room first."""
    dealer, request = reply.services.dealer, reply.request
    rules, private, winnable, code, level = wish
    if level:
        dealing = dealer.at_level(request, rules, level, private=private)
    elif code is None:
        dealing = dealer.new_game(request, rules, private=private, winnable=winnable)
    else:
        dealing = dealer.from_code(request, rules, code, private=private)
    return await if_room(reply, dealing, Control(Action.MAKE_ROOM, argument=str(wish)))


async def if_room(
    reply: Reply, dealing: Awaitable[Game], again: Control, kept: Part = None
) -> Game | None:
    """With no room, offer a menu of games to give up. `again` is its control, and asks anew."""
    try:
        return await dealing
    except NoRoom as full:
        options = [Option(summary_of(old), f"{old.id}:{old.revision}") for old in full.open_games]
        menu = Menu(_("Give up this one…"), again, options)
        otherwise = small(_("Or play one on, with `/solitaire resume`."))
        await reply.send(Screen(words_of(full), [kept, menu, otherwise]), private=True)
        return None


async def make_room(press: Press) -> bool:
    """Give up the game that was picked in that menu. False says that this press is no pick."""
    if not press.values:
        return False
    try:
        await press.services.play.give_up(press.picked(_parse_ref), press.request)
    except Stale:
        raise Refusal(_("That game has changed since, so I left it alone. Ask again.")) from None
    press.has_saved = True
    await press.update(Screen(_("That game is given up, so there is room for another.")))
    return True


async def deal_and_post(reply: Reply, wish: Wish) -> None:
    if game := await deal(reply, wish):
        await post_new_table(reply, game)


def _parse_ref(text: str) -> Ref:
    game_id, revision = map(parse_id, text.split(":"))
    return Ref(game_id, revision)
