"""Imported by the tests' fork server, so that no child of it has to do this work again."""

import gc
from importlib import import_module

from bot.text.language import languages

for module in ("bot.cli.run", "cogs.features", "web.server", "tests.support.world", "pytest"):
    import_module(module)
languages()
gc.freeze()
