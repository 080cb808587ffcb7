"""Routes, templates and static files. It knows HTTP, not rules. Internal."""
