"""These values say how far the bots have come in learning a pack."""

from enum import StrEnum
from typing import NamedTuple

SHIPPED = "shipped"  # in place of the id of stored weights


class Stage(StrEnum):
    LEARNED = "learned"
    GIVEN = "given"  # The operator has given weights for it.
    WAITING = "waiting"
    LEARNING = "learning"
    FAILED = "failed"
    NO_ROOM = "no-room"
    OFF = "off"
    NO_COMPILER = "no-compiler"


class Status(NamedTuple):
    stage: Stage
    percent: int = 0

    @property
    def is_pending(self) -> bool:
        return self.stage in (Stage.WAITING, Stage.LEARNING)


class Lease(NamedTuple):
    """A lease is one server's right to train on one version of a pack."""

    token: str
    pack: str  # the key of its training
    digest: str
    rules: str
    start: str  # the id of the weights to go on from
    tries: int  # with this one
