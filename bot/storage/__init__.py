"""All the SQL. One set of queries and migrations serves SQLite and PostgreSQL."""
