"""This package searches for the numbers that make a pack's cards even."""
