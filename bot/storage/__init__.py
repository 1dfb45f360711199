"""The core's SQL is here. One set of queries and migrations serves SQLite and PostgreSQL."""
