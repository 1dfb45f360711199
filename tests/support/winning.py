"""Results made quickly, for tests of what is done with them."""

from bot.model.request import Request
from engine.games import KLONDIKE
from engine.moves import DRAW
from tests.support.rigged import KLONDIKE_EASY


async def win(world, who, seconds, wasted=0):
    """Win through the services alone, in 76 moves plus some that are undone."""
    await world.stock(KLONDIKE[1], KLONDIKE_EASY)
    play, at = world.services.play, round(world.env.now().timestamp() * 1000)
    request = Request(
        world.env.backend.snowflake(), who.id, world.guild.id, world.channel.id, at, who.name
    )
    game = await world.services.dealer.new_game(request, KLONDIKE[1])
    for _ in range(wasted):
        game = await play.undo(await play.move(game, request, DRAW), request)
    for move in KLONDIKE_EASY.solution:
        game = await play.move(game, request, move)
        request = request._replace(at=at + seconds * 1000)
    await world.env.advance_time(1)
    return game
