class Refusal(Exception):
    """A request that cannot be carried out. The message is plain text saying what to do instead."""
