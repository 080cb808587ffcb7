"""Packs, weights and servers for the tests of what the bots learn by themselves."""

import os
import re
from dataclasses import replace
from types import SimpleNamespace
from unittest import mock

import pytest
from packs import even_pack, when
from servers import Server

from ageofciv import engine
from ageofciv.bots.weights import rules_digest, weights_for
from ageofciv.cards.writing import to_toml
from ageofciv.lab.training import trainer

needs_compiler = pytest.mark.skipif(not engine.compiled, reason="the plain engine never trains")


def version(points, **cards):
    """Packs with other `points` have other rules."""
    return even_pack(w0={"abilities": [when("gained", points=points)]}, **cards)


def weights_knowing(pack, name="learned"):
    """Weights that claim to have learned a pack. Another `name` gives another digest."""
    return replace(weights_for(pack), pack_id=name, rules=rules_digest(pack))


def watch_trainings(monkeypatch):
    """Make generations in this process very short, and list each training that begins."""
    begun, begin = [], trainer.begin
    for name in ("ONE_PACK", "POLISH"):
        monkeypatch.setattr(trainer, name, getattr(trainer, name)._replace(batches=1, games=2))
    monkeypatch.setattr(trainer, "begin", lambda each: begun.append(each) or begin(each))
    return begun


def pretend_no_compiler(monkeypatch):
    """Only what decides on training is told, since other code would remember it."""
    for module in ("lab.balance.networks", "server.workshop.live.learning"):
        monkeypatch.setattr(f"ageofciv.{module}.engine", SimpleNamespace(compiled=None))


def stage_of(visitor, key):
    return re.search(r'data-stage="(.*?)"', visitor.get(f"/packs/{key}/learning").text)[1]


def upload(program, pack, **form):
    files = {"file": ("pack.toml", to_toml(pack).encode())}
    response = program.request("POST", "/packs", files=files, data=form)
    assert "location" in response.headers, response.text
    return response.headers["location"].split("/")[2]


class LearningServer(Server):
    """Unlike the other servers of the tests, this one learns packs."""

    def __init__(self, *arguments, generations=1, patches=None, **options):
        super().__init__(*arguments, patches=patches, **options)
        self._patches["ageofciv.server.workshop.db.trainings.QUIET_SECONDS"] = 0
        self.train_for(generations)

    def train_for(self, generations):
        """This takes effect at the next start."""
        self._patches["ageofciv.server.workshop.live.learning.GENERATIONS"] = generations

    def _launch(self, command):
        with mock.patch.dict(os.environ, AGEOFCIV_NO_LEARNING="0"):
            return super()._launch(command)
