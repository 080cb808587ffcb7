"""Importing this does what every server would do at its start, once for all that are forked."""

import psycopg  # noqa: F401

import ageofciv.cards.shape
import ageofciv.cli.app
import ageofciv.cli.serve
import ageofciv.server.alerts.live.web_push
import ageofciv.web.app
import ageofciv.web.server

for name in ("built-in", "first-edition"):
    ageofciv.load_pack(name)
