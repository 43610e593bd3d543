"""Dice, the trail that they leave, and the expressions that call for them."""
