"""Clubs, with their members, rounds and standings."""
