"""Alembic's entry point. `migrate` hands it a connection that is already in a transaction."""

from alembic import context

from data.db.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    transactional_ddl=True,
)
context.run_migrations()
