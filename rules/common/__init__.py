"""Rulings that several games share. A game hands in the parts that are its own."""
