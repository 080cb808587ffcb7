"""These pages found, show and manage a club."""
