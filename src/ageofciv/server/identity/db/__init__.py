"""This layer holds the SQL. A repository's methods block, and commit before they return."""
