"""The bot tells Discord its slash commands, in every language."""

import logging
from hashlib import sha256
from typing import Any

import discord
import orjson
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.errors import HostError
from bot.gateway.tappable import learn_ids
from bot.gateway.unofficial import fetch_commands, overwrite_commands
from bot.storage import command_sync
from bot.storage.database import Database
from bot.text.language import language
from engine.message import Message

log = logging.getLogger(__name__)

_ENTRY_POINT = 4
"""Discord adds this command when Activities are switched on. No sync may leave it out."""
_ENTRY_POINT_LEFT_OUT = 50240
_TRANSLATED = (
    *(Where.command_description, Where.group_description),
    *(Where.parameter_description, Where.choice_name),
)


class Translator(app_commands.Translator):
    """Names stay English, so that a command in a message can be typed in any language."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        english = string.message
        words = language(locale.value)(
            english if isinstance(english, Message) else Message(english, {})
        )
        return None if words == english else words


async def translated_commands(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    return [await each.get_translated_payload(tree, Translator()) for each in tree.get_commands()]


async def sync_commands(tree: app_commands.CommandTree[Any], database: Database) -> None:
    """Send them, unless Discord still has the very versions that this code last gave it."""
    client, ours = tree.client, await translated_commands(tree)
    application_id = client.application_id or 0
    try:
        theirs = await fetch_commands(client)
    except discord.HTTPException as error:
        log.warning("Could not read the slash commands that Discord has: %s", error)
        theirs = []
    learn_ids(theirs)
    if await command_sync.is_synced(database, application_id, _digest(ours, theirs)):
        return
    kept = [command for command in theirs if int(command.get("type", 1)) == _ENTRY_POINT]
    try:
        theirs = await overwrite_commands(client, [*ours, *kept])
    except discord.HTTPException as error:
        if error.status >= 500:
            raise
        if error.code == _ENTRY_POINT_LEFT_OUT:  # It could not be read, or was added just now.
            log.warning("The slash commands stay as they were, until the next start.")
            return
        cause = " ".join(error.text.split())[:200]
        raise HostError(
            f"Discord refused the slash commands ({error.code}: {cause}). On the developer "
            "portal's Installation page, tick both User Install and Guild Install."
        ) from None
    learn_ids(theirs)
    async with database.transaction() as transaction:
        await command_sync.mark_synced(transaction, application_id, _digest(ours, theirs))
    log.info("Synced the slash commands.")


def _digest(ours: list[Any], theirs: list[Any]) -> str:
    versions = sorted((command["id"], command.get("version")) for command in theirs)
    return sha256(orjson.dumps([ours, versions], option=orjson.OPT_SORT_KEYS)).hexdigest()
