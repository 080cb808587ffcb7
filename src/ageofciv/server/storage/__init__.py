"""The database that all subjects share: connections, locks, the schema and its migrations."""
