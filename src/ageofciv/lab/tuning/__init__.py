"""Searching the numbers on the cards for an even pack."""
