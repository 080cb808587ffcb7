"""These are the home page, and the pages and files that belong to no subject."""
