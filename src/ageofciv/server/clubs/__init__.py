"""A club has members, who play rounds and are ranked in standings."""
