"""A player's name and rating."""
