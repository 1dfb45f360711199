"""What a page may ask for. Each order goes to the same service as the button that it mirrors."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from bot.errors import CommitUncertain, Refusal, Stale
from bot.model.choice import parse_choice
from bot.model.request import Ref, Request
from bot.services import Services
from bot.services.failures import explain_failure
from engine.games import VARIANTS
from engine.message import Say, _
from web import server_messages
from web.room import Room
from web.server_messages import PUZZLE

T = TypeVar("T")
Text = TypeVar("Text")


class Sent(BaseModel):
    """JSON from a page, which anyone could have written."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Order(Sent):
    act: Literal["move", "take", "vote", "undo", "redo", "hint", "finish", "cheer", "new"]
    game: str
    revision: Annotated[int, Field(ge=0, lt=2**31)]
    move: str = ""
    variant: str = ""


def parsed(parse: Callable[[Text], T], text: Text) -> T:
    try:
        return parse(text)
    except (ValueError, LookupError):
        raise Refusal(_("I don't understand that message, so nothing changed.")) from None


async def answer(services: Services, room: Room, request: Request, text: str, say: Say) -> bytes:
    try:
        await _carry_out(services, room, request, parsed(Order.model_validate_json, text))
    except CommitUncertain:
        raise  # The page reconnects, and so learns whether the move was saved.
    except Exception as error:
        if stale := isinstance(error, Stale):
            await room.catch_up()
        return server_messages.done(say(explain_failure(error)), stale=stale)
    return server_messages.done()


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
            await services.spectators.suggest(game, request, parsed(parse_choice, order.move))
        case "cheer":
            if not await services.spectators.cheer(game, request):
                raise Refusal(_("You have cheered this game already."))
        case "new":
            rules = None if order.variant == PUZZLE else parsed(VARIANTS.__getitem__, order.variant)
            await services.live.next_game(game, request, rules)
