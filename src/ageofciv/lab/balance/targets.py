"""Check a pack as a whole against the limits that the balance report calls targets."""

from collections.abc import Iterator
from typing import NamedTuple

from ageofciv.engine import constants as c
from ageofciv.lab.balance.findings import CARD_TOLERANCE, Findings
from ageofciv.lab.balance.sources import OTHER, SOURCES
from ageofciv.lab.rates import Estimate

SEAT_TOLERANCE = 0.06
MIN_USE = 0.05
MIN_TAKES = 0.25
MIN_STRATEGY_SHARE = 0.05
MIN_WITH_A_WONDER_LEFT = 0.5

Cases = dict[str, Estimate]


class Target(NamedTuple):
    name: str
    limit: float
    worst: str  # This subject is nearest to the limit, or furthest past it.
    value: float
    beyond: list[str]  # These subjects are past the limit.
    verdict: str  # This is "met", "missed", or "unclear" if every interval still reaches the limit.


def targets_of(findings: Findings) -> list[Target]:
    """Judge each target that the games have figures for."""
    return [_judge(*target) for target in _targets(findings) if target[1]]


def _targets(findings: Findings) -> Iterator[tuple[str, Cases, float, bool]]:
    found, fair = findings.measures, findings.fair_share
    civs = {civ.id for civ in findings.experiment.pack.spec.civ}
    openings = {card: wins for card, wins in found["effect"].items() if card in civs}
    roads = {source: wins for source, wins in found["largest"].items() if source != SOURCES[OTHER]}
    yield "seats", _distances(found["seat"], fair), SEAT_TOLERANCE, True
    yield "openings", _distances(openings, fair), CARD_TOLERANCE, True
    yield "use", found["use"], MIN_USE, False
    yield "takes", found["takes"], MIN_TAKES, False
    yield "roads", roads, MIN_STRATEGY_SHARE, False
    if findings.experiment.players == c.MAX_PLAYERS:
        yield "wonders", found["wonders"], MIN_WITH_A_WONDER_LEFT, False


def _distances(cases: Cases, fair: float) -> Cases:
    return {
        subject: Estimate(abs(value - fair), max(low - fair, fair - high, 0), 1, count)
        for subject, (value, low, high, count) in cases.items()
    }


def _judge(name: str, cases: Cases, limit: float, is_maximum: bool) -> Target:
    sign = 1 if is_maximum else -1
    ranked = sorted(cases, key=lambda subject: -sign * cases[subject].value)
    beyond = [subject for subject in ranked if sign * (cases[subject].value - limit) > 0]
    is_sure = any(e.low > limit if is_maximum else e.high < limit for e in cases.values())
    verdict = "missed" if is_sure else "unclear" if beyond else "met"
    return Target(name, limit, ranked[0], cases[ranked[0]].value, beyond, verdict)
