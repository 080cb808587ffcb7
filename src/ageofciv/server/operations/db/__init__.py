"""SQL. A repository's methods block, and commit before they return."""
