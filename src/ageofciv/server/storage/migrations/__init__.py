"""Alembic's migrations. `revisions.py` runs them."""
