"""This internal package has the routes, templates and static files. It knows HTTP, but no rules."""
