"""In the balance lab, bots play a pack, and their games show how even its cards are."""
