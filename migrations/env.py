"""Alembic's entry point. `database.schema` hands it a connection that is in a transaction."""

from alembic import context

from compdb.database.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table_schema=metadata.schema,
    include_schemas=True,
)
context.run_migrations()
