"""These pages manage a player's devices, alerts, recovery code and data."""
