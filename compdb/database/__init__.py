"""The corpus in PostgreSQL: its tables, its schema, and a connection that runs named SQL."""
