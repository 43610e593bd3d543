"""Bringing a database up to date: under a lock, after a backup, all or nothing."""

import logging
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from data.db.backup import copy_sqlite
from data.db.schema import metadata
from data.errors import CannotOpen

log = logging.getLogger(__name__)

_ADVISORY_LOCK = int.from_bytes(b"fishtail")


def migrate(connection: Connection, target: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    revisions = [each.revision for each in ScriptDirectory.from_config(config).walk_revisions()]

    on_sqlite = connection.dialect.name == "sqlite"
    lock = "BEGIN IMMEDIATE" if on_sqlite else f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"
    connection.exec_driver_sql(lock)
    current = MigrationContext.configure(connection).get_current_revision()
    if current == revisions[0]:
        return
    if current is not None:
        if current not in revisions:
            raise CannotOpen(
                f"This database was written by a newer Fishtail (format {current}; this one knows "
                f"up to {revisions[0]}). It has not been touched. Upgrade Fishtail, or restore a "
                "backup from before the newer one ran."
            )
        backup = (_copy_file if on_sqlite else _copy_schema)(connection, current)
        log.info("Upgrading the database from format %s. The old data is in %s", current, backup)
    command.upgrade(config, target)


def _copy_file(connection: Connection, revision: str) -> str:
    source = Path(str(connection.engine.url.database))
    backup = source.with_name(f"{source.name}.format-{revision}")
    copy_sqlite(source, backup)
    return str(backup)


def _copy_schema(connection: Connection, revision: str) -> str:
    schema = f"fishtail_format_{revision}"
    connection.exec_driver_sql(f"DROP SCHEMA IF EXISTS {schema} CASCADE")
    connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
    for name in metadata.tables.keys() & set(inspect(connection).get_table_names()):
        connection.exec_driver_sql(f"CREATE TABLE {schema}.{name} AS TABLE {name}")
    return f"the schema {schema}"
