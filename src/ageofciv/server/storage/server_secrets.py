"""A server makes these secrets for itself, and all servers on one database share them."""

import sqlalchemy as sa

from ageofciv.server.keys import new_secret
from ageofciv.server.storage.connection import Database, insert_if_absent
from ageofciv.server.storage.schema import secrets


def server_secret(database: Database, name: str) -> str:
    with database.begin() as db:
        insert_if_absent(db, secrets, name=name, value=new_secret())
        return str(db.scalar(sa.select(secrets.c.value).where(secrets.c.name == name)))
