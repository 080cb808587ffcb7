"""Which devices are which player, and merging and deleting players."""
