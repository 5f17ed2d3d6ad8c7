"""Alembic's entry point. `compdb.store.schema` hands it a connection that is in a transaction."""

from alembic import context

from compdb.store.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table_schema=metadata.schema,
    include_schemas=True,
)
context.run_migrations()
