"""`check`: the settings in force, and whether the SQLite file will do."""

import os
from pathlib import Path

from bot.errors import HostError
from bot.settings import load_settings
from bot.storage.schema import inspect_database, is_postgres


async def check(online: bool = False) -> int:
    settings = load_settings()
    for name, value in settings.masked().items():
        print(f"{name}={value}")
    if not is_postgres(settings.database_url):
        path = Path(settings.database_url)
        if _require_writable(path):
            await inspect_database(path)
    settings.require_token()
    if not online:
        return 0
    from bot.cli.check_online import check_online  # Plain `check` need not load discord.py.

    return await check_online(settings)


def _require_writable(path: Path) -> bool:
    """Returns whether the file exists yet."""
    folder_ok = path.parent.is_dir() and os.access(path.parent, os.W_OK)
    if not folder_ok or (path.exists() and not (path.is_file() and os.access(path, os.W_OK))):
        raise HostError(f"Can't write {path}. Set DATABASE_URL to a file in a writable folder.")
    return path.exists()
