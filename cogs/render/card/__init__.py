"""A card: its page, and its menus and buttons."""
