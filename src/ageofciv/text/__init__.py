"""Cards, moves, refusals and log events as English and Japanese sentences. Internal."""
