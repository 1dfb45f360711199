"""`check` prints the settings in force, and says whether the SQLite file will do."""

import asyncio
from pathlib import Path

from bot.settings import load_settings
from bot.storage.schema import inspect_database, is_postgres
from bot.storage.sqlite_file import require_writable


async def check(online: bool = False) -> int:
    settings = load_settings()
    for name, value in settings.masked().items():
        print(f"{name}={value}")
    if not is_postgres(settings.database_url):
        path = Path(settings.database_url)
        require_writable(path)
        if await asyncio.to_thread(path.exists):
            await inspect_database(path)
    settings.require_token()
    if not online:
        return 0
    from bot.cli.check_online import check_online  # Plain `check` need not load discord.py.

    return await check_online(settings)
