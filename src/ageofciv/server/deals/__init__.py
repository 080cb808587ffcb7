"""A shared deal is one that several people play, each alone against the same bots."""
