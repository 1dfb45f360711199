"""A test gets a scratch schema on the PostgreSQL server that TEST_POSTGRES_URL names."""

import os
from contextlib import asynccontextmanager
from uuid import uuid4

import asyncpg

SERVER = os.environ.get("TEST_POSTGRES_URL")


@asynccontextmanager
async def scratch_postgres():
    schema = f"test_{uuid4().hex}"
    connection = await asyncpg.connect(SERVER)
    await connection.execute(f"CREATE SCHEMA {schema}")
    try:
        yield f"{SERVER}{'&' if '?' in SERVER else '?'}search_path={schema}"
    finally:
        await connection.execute(f"DROP SCHEMA {schema} CASCADE")
        await connection.close()
