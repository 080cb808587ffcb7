"""Changing a pack, and taking changes back."""
