"""All subjects share this package's connections, locks, schema and migrations."""
