"""This internal package reads, checks and compiles packs of cards."""
