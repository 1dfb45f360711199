"""Every column is either a member's, and then downloaded and erased, or declared not to be."""

from bot.services.privacy import Privacy
from bot.storage import personal_data
from bot.storage.database import placeholders
from bot.storage.personal_data import GAME_PARTS, MEMBER_COLUMNS, WITHHELD, columns_of
from bot.storage.schema import opened
from bot.storage.transfer import primary_keys

NOBODYS = {
    "deal_pool": "deck variant code solution level",
    "synced_commands": "application_id digest",
    "pars": "deck_id variant moves grade plays",
    "uptime": "began_at ended_at",
    "puzzles": "id level offered withdrawn record measured",
    "puzzle_posts": "guild_id puzzle_id asked_level",
    "posts": "kind id guild_id channel_id message_id about changes shown due_at claimed_at live",
    "servers": """id season daily_variant daily_channel_id joined removed_at public_channels threads
        language league_role_id log_channel_id daily_rotation zones daily_posts offered
        next_post_at played_day""",
    "dailies": "id guild_id day variant deck code solution by_plays",
    "leagues": "id guild_id day posted ends_at",
    "daily_puzzles": "guild_id day puzzle_id",
    "races": """id guild_id channel_id variant time_limit stage started_at deadline rematch_id
        allows_live""",
    "crowd_games": """game_id guild_id channel_id won against_par round deadline began_at
        last_closed_at lone_moves lone_since revision""",
    "duels": """id guild_id channel_id answer deadline variant deck code solution invited_at
        by_plays""",
}
"""These are the columns of the tables that hold no member's data."""
HASHES = {"bans": "guild_id digest", "daily_tries": "daily_id digest day ends_at"}
"""These outlast an erasure, as the privacy policy says."""
IDS_OF_THINGS = """guild_id channel_id parent_channel_id message_id role_id game_id contest_id
    race_id puzzle_id instance_id daily_id duel_id inbox_id""".split()  # noqa: SIM905
CLEARED = {("games", "mover_id")}
"""Here a member's row names another member, whose own erasure must see to it."""
MEMBER = 424242


async def test_no_table_or_column_is_unaccounted_for(either_url):
    async with opened(either_url) as database:
        tables = await primary_keys(database)
        schema = {table: await columns_of(database, table) for table in tables}
    personal = {table: schema.pop(table) for table in (*MEMBER_COLUMNS, *GAME_PARTS)}
    declared = {table: columns.split() for table, columns in (NOBODYS | HASHES).items()}
    assert schema == declared, "add a member's table to MEMBER_COLUMNS, and others to NOBODYS"
    assert {
        (table, column)
        for table, columns in personal.items()
        for column in columns
        if column.endswith("_id") and column not in (MEMBER_COLUMNS.get(table), *IDS_OF_THINGS)
    } == CLEARED


async def test_every_column_of_a_members_is_downloaded_and_erased(sqlite_url):
    async with opened(sqlite_url) as database:
        schema = {
            table: await columns_of(database, table) for table in await primary_keys(database)
        }
        async with database.transaction() as transaction:
            for table, columns in schema.items():  # One number everywhere satisfies every key.
                sql = f"INSERT INTO {table} VALUES ({placeholders(len(columns))})"
                await transaction.execute(sql, *[MEMBER] * len(columns))

        downloaded = await personal_data.rows_of(database, MEMBER)
        [game] = [each async for each in personal_data.games_of(database, MEMBER)]
        for part in personal_data.GAME_PARTS:
            downloaded[part] = [row | {"game_id": MEMBER} for row in game.pop(part)]
        downloaded["games"] = [game]
        assert downloaded.keys() == schema.keys() - NOBODYS.keys() - HASHES.keys()
        for table, [row] in downloaded.items():
            assert row.keys() | WITHHELD.get(table, set()) == set(schema[table])

        await Privacy(database).erase(MEMBER)
        left = {table for table in schema if await database.fetch(f"SELECT 1 FROM {table}")}
        assert left <= NOBODYS.keys() | HASHES.keys()
