"""These services find puzzles, set them on tables, and mark the answers."""
