"""Each player has a few puzzles ready, and a record of those that they have tried."""
