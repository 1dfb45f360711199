"""Public names of earlier releases, and where each lives now. No code here may use an old one.

A key is `module:name` or `module:Class.member`, and `*` stands for the rest of a module's names.
A value that begins with a dot is another attribute of the same object.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

ALIASES = {
    "bot.cli.upkeep:check": "bot.cli.check:check",
    "bot.cli.upkeep:*": "bot.cli.database",
    "bot.game:Setting": "bot.model.preferences:Preference",
    "bot.game:DEFAULT_SETTINGS": "bot.model.preferences:DEFAULT_PREFERENCES",
    "bot.game:Game": "bot.model.game:Game",
    "bot.game:Request": "bot.model.request:Request",
    "bot.game:Panel": "bot.model.scene:Panel",
    "bot.game:Scene": "bot.model.scene:Scene",
    "bot.game:SECOND": "bot.model.clock:SECOND",
    "bot.game:MINUTE": "bot.model.clock:MINUTE",
    "bot.game:DAY": "bot.model.clock:DAY",
    "bot.game:*": "bot.model.terms",
    "bot.services:Services.boards": "bot.retired:boards",
    "bot.services:Services.company": "bot.retired:company",
    "bot.services:Services.hindsight": ".reviews",
    "bot.services:Services.pool": ".deal_pool",
    "bot.services:Services.shelf": ".players",
    "bot.services:Services.studio": ".renderer",
    "bot.services.boards:Boards": "bot.retired:Boards",
    "bot.services.boards:*": "bot.model.boards",
    "bot.services.company:Company": "bot.retired:Company",
    "bot.services.company:*": "bot.services.coop",
    "bot.services.daily:DayBoard": "bot.model.contests:DayBoard",
    "bot.services.daily:Streak": "bot.model.counting:Streak",
    "bot.services.dealer:seat": "bot.services.lifecycle:store_new_game",
    "bot.services.dealer:*": "bot.services.lifecycle",
    "bot.services.hindsight:Hindsight": "bot.services.reviews:Reviews",
    "bot.services.hindsight:*": "bot.services.reviews",
    "bot.services.hub:Services": "bot.services:Services",
    "bot.services.jobs:*": "bot.workers.jobs",
    "bot.services.play:moved_on": "bot.services.lifecycle:moved_on",
    "bot.services.play:Play.note_message": "bot.retired:note_message",
    "bot.services.play:Play.show": "bot.retired:show",
    "bot.services.pool:Pool": "bot.services.deal_pool:DealPool",
    "bot.services.races:Field": "bot.model.contests:RaceState",
    "bot.services.shelf:Shelf": "bot.services.players:Players",
    "bot.services.studio:Studio": "bot.workers.renderer:Renderer",
    "bot.services.tables:Honours": "bot.model.view:Awards",
    "bot.services.tables:Prospects": "bot.model.view:Options",
    "bot.services.tables:Table": "bot.retired:Table",
    "bot.services.tables:Tables.hint": "bot.retired:hint",
    "bot.services.tables:Tables.lay": "bot.retired:lay",
    "bot.services.workers:*": "bot.workers.pool",
    "bot.storage.audience:Crewmate": "bot.model.view:Crewmate",
    "bot.storage.audience:credit": "bot.storage.coop:credit",
    "bot.storage.audience:crew_of": "bot.storage.coop:crew_of",
    "bot.storage.audience:set_invited": "bot.storage.coop:set_invited",
    "bot.storage.audience:*": "bot.storage.spectators",
    "bot.storage.games:set_struck": "bot.retired:set_struck",
    "bot.storage.history:step": "bot.retired:step",
    "bot.storage.players:Figures": "bot.model.boards:Figures",
    "bot.storage.players:*": "bot.retired",
    "bot.storage.standings:Period": "bot.model.boards:Period",
    "bot.workers.renderer:Renderer.off_loop": ".in_thread",
}

_BY_MODULE: dict[str, dict[str, str]] = {}
for _old, _new in ALIASES.items():
    _module, _name = _old.split(":")
    _BY_MODULE.setdefault(_module, {})[_name] = _new


class _Member:
    """Looked up only when it is used, so that an alias costs no import."""

    def __init__(self, target: str) -> None:
        self._target = target

    def __get__(self, instance: object, owner: type) -> Any:
        if self._target.startswith("."):
            return getattr(owner if instance is None else instance, self._target[1:])
        return resolve_name(self._target).__get__(instance, owner)


def _add_aliases(module: ModuleType) -> None:
    aliases = _BY_MODULE[module.__name__]

    def look_up(name: str) -> Any:
        if name in aliases:
            return resolve_name(aliases[name])
        if "*" in aliases and not name.startswith("_"):
            return getattr(import_module(aliases["*"]), name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = look_up
    for name, target in aliases.items():
        owner, _, member = name.partition(".")
        if member:
            setattr(getattr(module, owner), member, _Member(target))


class _AliasLoader(Loader):
    def __init__(self, real: Loader | None) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def exec_module(self, module: ModuleType) -> None:
        if self._real:
            self._real.exec_module(module)
        _add_aliases(module)


class _AliasFinder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _BY_MODULE:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader = _AliasLoader(spec.loader)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _AliasFinder())
