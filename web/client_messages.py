"""A page sends orders. Each goes to the same service as the button that it mirrors."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from bot.contests.crowd.model import CROWD, Motion, parse_ballot
from bot.contests.puzzle.model import PUZZLE
from bot.errors import CommitUncertain, Refusal, Stale
from bot.model.choice import parse_choice
from bot.model.request import Ref, Request
from bot.model.view import view_of
from bot.services.access import Sight, Unanswered
from bot.services.dealer import NoRoom
from bot.services.failures import explain_failure
from bot.services.live import PrivateDeal
from bot.wiring import Services
from engine.games import VARIANTS
from engine.message import _
from engine.moves import Move
from engine.variant import Variant
from web import server_messages
from web.drops import why_it_went_back
from web.room import Room
from web.shape import piles_of
from web.viewer import MOVED, Viewer

T = TypeVar("T")
Text = TypeVar("Text")
NEXT_DEAL = "next-deal"
"""The channel's table sends this in place of a variant."""
Revision = Annotated[int, Field(ge=0, lt=2**31)]


class Sent(BaseModel):
    """This JSON comes from a page, so anyone could have written it."""

    model_config = ConfigDict(extra="forbid", strict=True)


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


def parsed(parse: Callable[[Text], T], text: Text) -> T:
    try:
        return parse(text)
    except (ValueError, LookupError):
        raise _not_understood() from None


def _not_understood() -> Refusal:
    return Refusal(_("I don't understand that message, so nothing changed."))


async def answer(
    services: Services, room: Room, viewer: Viewer, request: Request, text: str
) -> None:
    try:
        order = parsed(Order.model_validate_json, text)
        await _carry_out(services, room, request, order)
    except CommitUncertain:
        raise  # The page reconnects, and so learns whether the move was saved.
    except Exception as error:
        if stale := isinstance(error, Stale):
            await room.catch_up()
        open_games = error.open_games if isinstance(error, NoRoom) else ()
        words = explain_failure(error)
        viewer.send(server_messages.refused(words, viewer.say, stale=stale, open_games=open_games))
    else:
        viewer.send(server_messages.DONE)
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
            await room.play(play.take_suggestion(game, request, parsed(parse_choice, order.move)))
        case "undo":
            await room.play(play.undo(game, request))
        case "redo":
            await room.play(play.redo(game, request))
        case "finish":
            await room.play(play.finish(game, request))
        case "hint":
            await room.play(services.hints.give(game, request))
        case "vote":
            await _vote(services, game, request, order.move)
        case "cheer":
            if not await services.spectators.cheer(game, request):
                raise Refusal(_("You have cheered this game already."))
        case "why":
            await _explain_drop(services, game, request, order.drop)
        case "quit":
            await room.play(play.give_up(game, request))
        case "new" if order.variant == NEXT_DEAL:
            await _deal_for_the_channel(services, game, request)
        case "new":
            deals: dict[str, Variant | PrivateDeal] = {
                **VARIANTS,
                PUZZLE.key: services.puzzles.next,
            }
            wanted = parsed(deals.__getitem__, order.variant)
            if other := order.give_up:
                await play.give_up(Ref(int(other.game), other.revision), request)
            await services.live.next_game(game, request, wanted, public=order.public)


async def _deal_for_the_channel(services: Services, ref: Ref, request: Request) -> None:
    """This posts in the channel, so it needs a member who may post there now."""
    old = await services.live.admit(ref, request)
    if old.is_open or old.kind is not CROWD:
        raise _not_understood()
    there, sight = request._replace(channel_id=old.channel_id), Sight.UNKNOWABLE
    with suppress(Unanswered):
        sight = await services.live.access.now(there)
    if sight is not Sight.SEES:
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


async def _explain_drop(services: Services, ref: Ref, request: Request, drop: Drop | None) -> None:
    game = view_of(await services.live.admit(ref, request), request.at)
    if game.revision != ref.revision:
        raise Stale
    piles = {token: pile for pile, token in piles_of(game.rules).items()}
    if drop is None or not {drop.source, drop.to} <= piles.keys():
        raise _not_understood()
    raise Refusal(why_it_went_back(game, Move(piles[drop.source], piles[drop.to], drop.size)))
