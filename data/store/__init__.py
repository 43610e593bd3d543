"""The one transaction, and reading tables, scenes, logs and prompts."""
