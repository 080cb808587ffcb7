"""This internal package puts cards, moves, refusals and log events into English and Japanese."""
