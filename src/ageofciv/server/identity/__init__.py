"""This subject knows which devices are which player, and merges and deletes players."""
