"""No table can hold a member's id without being exported and erased."""

# What a column's name can end in without holding a member's id. A column that refers to another table
# holds none either. Any other whose name ends in "_id" has to be declared.
NOT_MEMBERS = ("server", "channel", "thread", "role", "message", "card", "home", "board", "interaction")
NOT_MEMBERS += ("match", "challenge", "import", "origin", "subject", "parent")


async def undeclared(services):
    rows = await services.database.reader.run(
        """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
           WHERE t.type = 'table' AND c.name NOT IN (SELECT "from" FROM pragma_foreign_key_list(t.name))"""
    )
    suspects = {
        (table, column)
        for table, column in rows
        if column.endswith("_id") and not column.removesuffix("_id").endswith(NOT_MEMBERS)
    }
    declared = {(table.name, column) for table in services.privacy.tables for column in table.columns}
    return suspects - declared


async def test_every_column_that_can_hold_a_members_id_is_declared(services):
    assert await undeclared(services) == set()


async def test_a_new_table_is_noticed(services):
    async with services.transactions.begin() as transaction:
        transaction.db.queue("CREATE TABLE trophies (winner_id INTEGER)")
    assert await undeclared(services) == {("trophies", "winner_id")}
