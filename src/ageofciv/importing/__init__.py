"""Packs from the files that designers bring, with an account of what was read."""
