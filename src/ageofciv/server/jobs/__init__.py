"""Worker processes, and the turns that visitors take at them."""
