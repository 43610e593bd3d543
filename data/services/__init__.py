"""What can be done to a table: playing, undoing, setting up, erasing and retiring it."""
