"""The log: its entries, their hash chain, who may read them, undoing and verifying."""
