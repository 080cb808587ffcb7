"""These are Alembic's migrations, which `revisions.py` runs."""
