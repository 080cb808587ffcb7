"""The table page: its routes, its socket, and what they draw."""
