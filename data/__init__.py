"""Storage: the schema, the one transaction, and files in and out."""
