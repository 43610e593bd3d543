"""The table: its scene, who may do and see what, and the entries that record each change."""
