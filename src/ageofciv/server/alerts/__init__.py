"""Alerts reach players who are not looking at their table, by Web Push."""
