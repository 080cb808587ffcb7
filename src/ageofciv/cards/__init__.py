"""Packs of cards: reading, checking and compiling them. Internal."""
