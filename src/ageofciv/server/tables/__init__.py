"""A table runs a game, with its seats, clock, chat, bots and result."""
