"""The services alone make results quickly, for tests of what is done with them."""

from bot.model.request import Request
from bot.model.scene import note_of
from bot.services.turn import Turn
from cogs.common.parts import MAX_OPTIONS
from cogs.table.menu import move_options
from engine.games import KLONDIKE
from engine.moves import DRAW
from tests.support.rigged import KLONDIKE_EASY

LINE = KLONDIKE_EASY.solution
_PRESSED = 3


def request_of(world, who, **fields):
    at = round(world.now().timestamp() * 1000)
    return Request(0, who.id, world.guild.id, world.channel.id, at, who.name)._replace(**fields)


async def play_on(world, who, game, seconds=0, *, line=LINE, moves=76, wasted=0, live=False):
    """Follow a line, after some draws that are undone. In the easy deal two moves send a card home.

    The game's message is drawn once, at the end.
    """
    play, request = world.services.play, request_of(world, who, live=live)
    await world.one_move_a_press(game.player_id)
    end = request.at + round(seconds * 1000)
    async with world.redrawn_once(game):
        for _ in range(wasted):
            game = await play.undo(await play.move(game, request, DRAW), request)
        ahead = line[game.depth : moves]
        for press in _in_few_presses(ahead) if line[:moves] == line else zip(ahead):
            if len(press) == 1:
                game = await play.move(game, request, *press)
            else:
                note = note_of(game.rules, game.position, press[:1])
                game = await Turn(world.database, game, request)._advance(press, note)
            request = request._replace(at=end)
    return game


def _in_few_presses(line):
    """The middle of a game, which is most of its cost, is saved at once as autoplay's moves are."""
    return [*zip(line[:3]), line[3:-3], *zip(line[-3:])] if len(line) > 6 else zip(line)


async def play_through(table, line, seconds_a_move=0):
    """Press a long line's first and last moves. The services get the rest, which the menu lists."""
    world, who = table.world, table.who
    await table.play(line[:_PRESSED], seconds_a_move)
    async with world.redrawn_once(game := await table.game()):
        for move in line[_PRESSED:-_PRESSED]:
            world.advance_clock(seconds_a_move)
            request = request_of(world, who)
            assert _is_listed(await world.services.tables.view(game, request.at), move)
            game = await world.services.play.move(game, request, move)
    await table.play(line[_PRESSED:][-_PRESSED:], seconds_a_move)


def _is_listed(view, move):
    pages = (move_options(view, page) for page in range(MAX_OPTIONS))
    return any(option.value == str(move) for page in pages for option in page)


async def stock_easy(world):
    if not await world.database.fetch("SELECT 1 FROM deal_pool"):
        await world.stock(KLONDIKE[1], KLONDIKE_EASY)


async def win(world, who, seconds, wasted=0, *, live=False):
    await stock_easy(world)
    game = await world.services.dealer.new_game(request_of(world, who), KLONDIKE[1])
    game = await play_on(world, who, game, seconds, wasted=wasted, live=live)
    world.advance_clock(1)
    return game


async def play_daily(world, who, seconds=0, **how):
    await stock_easy(world)
    game = await world.services.dailies.attempt(request_of(world, who))
    return await play_on(world, who, game, seconds, **how)


async def won_table(world, who, seconds):
    """Win at a public table, whose message follows the moves."""
    await stock_easy(world)
    table = await world.slash(who, "new", draw=1)
    await play_on(world, who, await table.game(), seconds)
    world.advance_clock(seconds)
    return table
