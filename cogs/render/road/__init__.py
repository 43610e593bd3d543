"""The road, as a picture and in words."""
