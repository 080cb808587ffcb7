"""Hints, reviews and their reasons. Internal."""
