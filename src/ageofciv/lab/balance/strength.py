"""Measure a card's strength, which is how many more points it gives than its group's middle card."""

from collections.abc import Iterator, Mapping
from statistics import median

from ageofciv.cards.pack import Pack
from ageofciv.lab.balance.outcomes import Outcome
from ageofciv.lab.balance.trials import (
    ACTION,
    ASSIGNED,
    EVENT,
    FREE,
    card_of,
    group_of,
    groups,
    kind_of,
    subject_of,
)
from ageofciv.lab.rates import MIN_OBSERVATIONS, Estimate, Mean

TOLERANCE = 3.0  # in points


def observations(pack: Pack, outcome: Outcome) -> Iterator[tuple[str, float]]:
    """Yield what one game says of each subject's strength, in points.

    For an assigned card, that is its seat's lead over the rivals' mean. For a shared card, it is
    the gain for each worker, and for an event the gain for each player.
    """
    if outcome.trial in (FREE, ACTION):
        for card, workers, worth in outcome.yields:
            yield pack.card(card).id, worth / workers / 100
        return
    if outcome.trial == EVENT:
        yield pack.card(outcome.seats[0].assigned).id, outcome.event_points
        return
    total, rivals = sum(each.points for each in outcome.seats), len(outcome.seats) - 1
    for seat, result in enumerate(outcome.seats):
        if outcome.focus in (None, seat):
            subject = subject_of(outcome.trial, pack.card(result.assigned))
            # A card never meets itself, so in a small group its rivals lean the other way.
            share = 1 - 1 / len(group_of(pack, subject))
            yield subject, share * (result.points - (total - result.points) / rivals)


def middles(pack: Pack, means: Mapping[str, Mean]) -> dict[str, float]:
    """Map each subject to its group's median, so that one wild card does not move all the others.

    Where most of a group is unmeasured, the middle is 0.
    """
    found: dict[str, float] = {}
    for kind in (ACTION, *ASSIGNED):
        for group in groups(pack, kind):
            subjects = [subject_of(kind, pack.card(card)) for card in group]
            known = [means[each] for each in subjects if each in means]
            values = [m.total / m.count for m in known if m.count >= MIN_OBSERVATIONS]
            is_known = values and (kind == ACTION or 2 * len(values) > len(group))
            found |= dict.fromkeys(subjects, median(values) if is_known else 0.0)
    return found


def strength(mean: Mean | None, middle: float, z: float) -> Estimate | None:
    if found := mean and mean.estimate(z):
        value, low, high, count = found
        return Estimate(value - middle, low - middle, high - middle, count)
    return None


def strengths(pack: Pack, means: Mapping[str, Mean], z: float) -> dict[str, Estimate]:
    middle = middles(pack, means)
    found = {subject: strength(means[subject], middle[subject], z) for subject in sorted(means)}
    return {
        subject: estimate
        for subject, estimate in found.items()
        if estimate and has_strength(pack, subject)
    }


def has_strength(pack: Pack, subject: str) -> bool:
    """Return whether games can measure a subject. It needs a plain slot, or else a rival card."""
    if kind_of(pack, subject) != ACTION:
        return len(group_of(pack, subject)) > 1
    layout = pack.layout
    own = layout.ability_lists[layout.cards[pack.numbers[card_of(pack, subject).id]].ability_list]
    return any(not slot.takes for slot in layout.abilities[own.first_slot : own.slots_end])


def unit_of(pack: Pack, subject: str) -> str:
    units = {ACTION: "points for each worker", EVENT: "points for each player"}
    return units.get(kind_of(pack, subject), "points")


def is_vague(found: Estimate) -> bool:
    """Return whether a strength's interval allows both an even card and an uneven one."""
    return found.low <= 0 <= found.high and found.high - found.value > TOLERANCE


def excess(pack: Pack, subject: str, points: float) -> float:
    """Return how far a strength is from even.

    A shared card is never too weak, since players can simply use another. An event may be meant
    to hurt, so it can be twice as far below the middle as above it.
    """
    return max(points, -points * {ACTION: 0, EVENT: 1 / 2}.get(kind_of(pack, subject), 1))


def least_excess(pack: Pack, subject: str, found: Estimate) -> float:
    """Return the smallest `excess` that the estimate's interval allows."""
    return excess(pack, subject, min(max(0, found.low), found.high))
