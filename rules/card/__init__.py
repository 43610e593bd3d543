"""Play by tapping: what a card shows and offers, worked out by asking the rules."""
