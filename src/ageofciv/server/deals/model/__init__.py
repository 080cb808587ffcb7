"""These values are shared deals, the attempts at them, and how those rank and compare."""
