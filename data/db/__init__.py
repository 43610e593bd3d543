"""The database itself: connecting, the schema, migrations, backups and the process lock."""
