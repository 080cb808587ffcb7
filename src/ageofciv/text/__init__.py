"""Cards, moves, refusals and happenings as English and Japanese sentences. Internal."""
