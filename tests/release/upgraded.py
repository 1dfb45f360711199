"""Today's bot runs on a database that a release wrote, in the server that it played in."""

import json
import shutil
from pathlib import Path

from bot.storage import games
from bot.storage.schema import is_postgres, opened
from bot.storage.transfer import copy_all
from tests.support.world import World

DOWNTIME_SECONDS = 10


class Upgraded(World):
    def __init__(self, release, url, scratch, **settings):
        super().__init__(str(scratch / "empty.db"), **settings)
        self._folder, self._target, self._scratch = Path(__file__).parent / release, url, scratch
        self.pinned = json.loads((self._folder / "buttons.json").read_text("utf-8"))

    async def __aenter__(self):
        """SimCord's ids follow its clock, so the server is rebuilt before time moves on."""
        await super().__aenter__()
        self.role = self.guild.create_role("Champion")
        self.log = self.guild.create_text_channel("log")
        self.dan, self.eve = self.member("dan"), self.member("eve")
        assert {name: getattr(self, name).id for name in self.pinned["ids"]} == self.pinned["ids"]
        await self._install()
        await self.restart(after=self.pinned.get("seconds", 100) + DOWNTIME_SECONDS)
        return self

    async def _install(self):
        copy = self._scratch / "released.db"
        shutil.copy(self._folder / "games.sqlite", copy)
        self.url = str(copy)
        if is_postgres(self._target):
            async with opened(self.url) as source, opened(self._target) as target:
                await copy_all(source, target, lambda rows: None)
            self.url = self._target

    async def press(self, who, name, label, *values):
        """SimCord cannot be given the old message, so a blank of the same privacy stands in."""
        shown = self.pinned["messages"][name]
        blank = await self.slash(who, "settings" if shown["private"] else "stats")
        return await self.forge(who, blank, shown["controls"][label], *values)

    async def game_at(self, name):
        """Load the game that an old table showed, as it is stored now."""
        controls = self.pinned["messages"][name]["controls"]
        game_id = next(iter(controls.values())).split(":")[2]
        return await games.load(self.database, int(game_id))
