"""Measuring the engine and the bots. Internal."""
