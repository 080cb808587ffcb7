"""This error says why a database cannot be used."""


class DatabaseError(Exception):
    """The database cannot be used. The message says why, with no password in it."""
