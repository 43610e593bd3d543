"""Vehicles and their stats: what each may hold, and how it is typed, shown and stored."""
