"""Adapters for research libraries. `pettingzoo` and `openspiel` are public, and need their extras."""
