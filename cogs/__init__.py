"""Everything that knows about Discord."""
