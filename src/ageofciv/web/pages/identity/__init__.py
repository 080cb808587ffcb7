"""A player's devices, alerts, recovery code and data."""
