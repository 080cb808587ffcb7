"""This internal package does all that a server does, by subject. It knows no HTTP.

A subject has up to three layers: `model` holds values and pure changes to them, `db` holds the SQL,
and `live` holds the services that run on the event loop.
"""
