async def commit(database, write):
    async with database.transaction() as transaction:
        await write(transaction)
