"""These pages set up, list, replay and review games."""
