"""The tests' fork server imports this, so that no child of it has to do this work again."""

import gc
from importlib import import_module

from bot.text.language import languages
from engine.games import KLONDIKE
from render.table import Frame, draw_table
from tests.support.samples import wander

for module in ("bot.cli.run", "cogs.features", "web.server", "tests.support.searches"):
    import_module(module)
languages()
for seed in range(8):  # Enough to draw most of the cards.
    draw_table(Frame(KLONDIKE[1], wander(KLONDIKE[1], seed, 30)))
gc.freeze()
