"""The balance lab: bots play a pack, and their games say how even its cards are."""
