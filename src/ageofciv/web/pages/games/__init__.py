"""Setting up, listing, replaying and reviewing games."""
