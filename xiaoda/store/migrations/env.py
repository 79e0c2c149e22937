"""Alembic's entry point. `Database` passes in a connection with its transaction begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
