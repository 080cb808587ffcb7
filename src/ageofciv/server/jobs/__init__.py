"""Costly jobs run in worker processes, at which visitors take turns."""
