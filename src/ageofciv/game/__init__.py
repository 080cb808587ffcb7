"""The public Game: notation, view, record and preview. Its modules are internal."""
