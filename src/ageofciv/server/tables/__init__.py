"""Games with their seats, clocks, chat, bots and results."""
