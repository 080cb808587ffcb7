"""This subject keeps each player's name and rating."""
