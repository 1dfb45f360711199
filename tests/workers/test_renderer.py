import asyncio

from bot.workers.renderer import Renderer
from engine.deals import deal_from_code, opening
from engine.games import KLONDIKE
from engine.position import seen_by_player
from render.table import Frame, table_png

RULES = KLONDIKE[3]


async def test_in_a_rush_each_table_gets_its_own_picture():
    decks = [deal_from_code(RULES, str(number)).deck for number in range(8)]
    frames = [Frame(RULES, seen_by_player(opening(RULES, deck))) for deck in decks]
    renderer = Renderer()
    assert await asyncio.gather(*map(renderer.png, frames)) == list(map(table_png, frames))
    await renderer.close()
