"""Alerts by Web Push, for players who are not looking at their table."""
