"""A page sends orders. Each goes to the same service as the button that it mirrors."""

from typing import Annotated, Literal

from pydantic import Field

from bot.contests.crowd.model import CROWD, Motion, parse_ballot
from bot.contests.puzzle.model import PUZZLE
from bot.errors import CommitUncertain, Refusal, Stale
from bot.model.choice import parse_choice
from bot.model.request import Ref, Request
from bot.services.access import Sight
from bot.services.dealer import NoRoom
from bot.services.failures import explain_failure
from bot.services.live import PrivateDeal
from bot.wiring import Services
from engine.cards import suit_of
from engine.games import VARIANTS
from engine.message import _
from engine.moves import STOCK, WASTE, Area, Move
from engine.piles import cards_in
from engine.position import Position
from engine.stock import drawn_to, knows_stock, stock_stops
from engine.variant import Variant
from web import server_messages
from web.room import Room
from web.viewer import MOVED, Viewer
from web.visitors import NOT_UNDERSTOOD, Sent, parsed

NEXT_DEAL = "next-deal"
"""The channel's table sends this in place of a variant."""
Revision = Annotated[int, Field(ge=0, lt=2**31)]


class Drop(Sent):
    source: Annotated[str, Field(alias="from")]
    to: str
    size: Annotated[int, Field(ge=1, le=104)]


class OtherGame(Sent):
    game: Annotated[str, Field(pattern=r"^[1-8]?[0-9]{1,18}$")]
    revision: Revision


class Order(Sent):
    act: Literal[
        "move", "take", "undo", "redo", "finish", "hint", "why", "vote", "cheer", "quit", "new"
    ]
    game: str
    revision: Revision
    move: str = ""
    drop: Drop | None = None
    variant: str = ""
    public: bool = False
    give_up: Annotated[OtherGame | None, Field(alias="giveUp")] = None


async def answer(
    services: Services, room: Room, viewer: Viewer, request: Request, text: str
) -> None:
    """The table that an order leads to goes out before its answer, even if that is a refusal."""
    try:
        order = Order.read(text)
        await _carry_out(services, room, request, order)
    except CommitUncertain:
        raise  # The page reconnects, and so learns whether the move was saved.
    except Exception as error:
        words, stale = explain_failure(error), isinstance(error, Stale)
        open_games = error.open_games if isinstance(error, NoRoom) else ()
        await room.catch_up()
        viewer.send(server_messages.done(words, viewer.say, stale=stale, open_games=open_games))
        return
    if order.act not in ("vote", "cheer"):  # A crowd's are left to go out together.
        await room.catch_up()
    viewer.send(server_messages.done(None, viewer.say))
    if order.act == "new":
        viewer.close(MOVED)  # Orders that wait behind this one were for the old table.


async def _carry_out(services: Services, room: Room, request: Request, order: Order) -> None:
    if order.game != str(room.game_id):
        raise Stale
    game, play = Ref(room.game_id, order.revision), services.play
    match order.act:
        case "move":
            await room.play(play.move(game, request, parsed(parse_choice, order.move)))
        case "take":
            await play.take_suggestion(game, request, parsed(parse_choice, order.move))
        case "undo":
            await play.undo(game, request)
        case "redo":
            await play.redo(game, request)
        case "finish":
            await play.finish(game, request)
        case "quit":
            await play.give_up(game, request)
        case "hint":
            await play.hint(game, request)
        case "vote":
            await _vote(services, game, request, order.move)
        case "cheer":
            if not await services.spectators.cheer(game, request):
                raise Refusal(_("You have cheered this game already."))
        case "why":
            stored = await services.live.admit(game, request)
            if stored.revision != game.revision:
                raise Stale
            raise Refusal(_why_it_went_back(stored.rules, stored.seen, order.drop))
        case "new" if order.variant == NEXT_DEAL:
            await _deal_for_the_channel(services, game, request)
        case "new":
            wanted: Variant | PrivateDeal = services.puzzles.next
            if order.variant != PUZZLE.key:
                wanted = parsed(VARIANTS.__getitem__, order.variant)
            if other := order.give_up:
                await play.give_up(Ref(int(other.game), other.revision), request)
            await services.live.next_game(game, request, wanted, public=order.public)


async def _deal_for_the_channel(services: Services, ref: Ref, request: Request) -> None:
    """This posts in the channel, so it needs a member who may post there now."""
    old = await services.live.admit(ref, request)
    if old.is_open or old.kind is not CROWD:
        raise Refusal(NOT_UNDERSTOOD)
    there = request._replace(channel_id=old.channel_id)
    if await services.live.access.now(there) is not Sight.SEES:
        raise Refusal(_("I can't post for you in that channel just now. Press Next deal in chat."))
    await services.crowds.table(there, old.rules, old.id)


async def _vote(services: Services, ref: Ref, request: Request, token: str) -> None:
    ballot = parsed(parse_ballot, token)
    if (await services.live.admit(ref, request)).kind is CROWD:
        await services.crowds.vote(ref, request, ballot)
    elif isinstance(ballot, Motion):
        raise Refusal(_("That move isn't legal here."))
    else:
        await services.spectators.suggest(ref, request, ballot)


def _why_it_went_back(rules: Variant, position: Position, drop: Drop | None) -> str:
    """The page holds no rules, so it asks why a card could not stay where it was dropped."""
    piles = {str(pile): pile for pile in rules.piles}
    if drop is None or not {drop.source, drop.to} <= piles.keys():
        return NOT_UNDERSTOOD
    source, target, size = piles[drop.source], piles[drop.to], drop.size
    if source == STOCK or (source == WASTE and size > 1):  # Here the size is one card's depth.
        turned = len(position.waste) + (size if source == STOCK else 1 - size)
        if not (knows_stock(position) and turned in dict(stock_stops(rules, position))):
            return _("Drawing can't bring that card up just now.")
        position, source, size = drawn_to(position, turned), WASTE, 1
    if target.area is Area.FOUNDATION and (cards := cards_in(rules, position, source)):
        # On the page a foundation of another suit stands for the card's own.
        homes = [pile for pile in rules.piles if rules.marking(pile).suit == suit_of(cards[-1])]
        target = target if target in homes else homes[0]
    return rules.why_illegal(position, Move(source, target, size)) or _("Nothing moved.")
