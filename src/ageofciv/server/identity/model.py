"""A device is a browser or a program that plays as some player."""

from typing import NamedTuple


class Device(NamedTuple):
    key: str  # the hash of its secret
    user_agent: str = ""
    seen_at: float = 0.0  # to the hour; 0 if that is not known
    has_alerts: bool = False
