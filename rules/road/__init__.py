"""The road: one line, with places and features. `rules.common.road_move` drives along it."""
