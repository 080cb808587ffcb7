"""Tune a whole pack: survey it, mend the cards that stand out, and confirm on fresh deals."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.strength import excess, middles, strengths
from ageofciv.lab.balance.trials import (
    ACTION,
    ASSIGNED,
    FREE,
    LEGACY,
    groups,
    kind_of,
    survey_games,
)
from ageofciv.lab.plans import Plan
from ageofciv.lab.rates import Mean, critical_z
from ageofciv.lab.tuning.card_tuner import Advice, CardTuner
from ageofciv.lab.tuning.numbers import Edits, edited
from ageofciv.lab.tuning.tester import Batch, Tester

MAX_PASSES = 3  # Mending one card changes what the others are worth.


class Tuned(NamedTuple):
    edits: Edits
    changed: list[Advice]  # Each has its strength in the old pack and in the new, on fresh deals.
    uneven: list[Advice]  # These are still past the tolerance, changed or not.


def tune(tester: Tester, card_tuner: CardTuner, name_of: Callable[[str], str]) -> Plan[Tuned]:
    """Tune the tester's pack. `name_of` names a subject for the reports of progress."""
    experiment, games = tester.experiment, card_tuner.games
    pack, edits, given_up = experiment.pack, Edits(), set[str]()
    mended: dict[str, Edits] = {}
    middle: dict[str, float] = {}
    first_middle = middle
    for number in range(1, MAX_PASSES + 1):
        yield from tester.adapt_to(edits)
        tester.label = f"Pass {number}: measuring every card"
        means: dict[str, Mean] = {}
        for batch in _survey(experiment, edits, games, f"pass {number}"):
            means |= yield from tester(batch)
        middle, before = middles(pack, means), edits
        first_middle = first_middle or middle
        suspects = [each for each in _suspects(card_tuner, means) if each not in given_up]
        shared = sum(kind_of(pack, subject) == ACTION for subject in suspects)
        for nth, subject in enumerate(suspects, 1):
            if nth == shared + 1 and edits != before and number < MAX_PASSES:
                break  # A shared card affects every other figure, so those are measured again.
            tester.label = f"Pass {number}: card {nth} of {len(suspects)}, {name_of(subject)}"
            advice = yield from card_tuner.advise(subject, edits, middle[subject], f"pass {number}")
            edits += advice.edits
            if advice.edits:
                mended[subject] = mended.get(subject, ()) + advice.edits
            elif card_tuner.is_uneven(subject, advice.before):
                given_up.add(subject)
        if edits == before:
            break

    found = {}
    for subject in sorted({*mended, *given_up}):
        tester.label = f"Confirming on fresh deals, {name_of(subject)}"
        yield from tester.adapt_to(edits)  # Each version is judged by bots that have learned it.
        new = yield from card_tuner.measure(subject, edits, middle[subject], 3 * games, "last")
        yield from tester.adapt_to(())
        old = yield from card_tuner.measure(subject, (), first_middle[subject], 3 * games, "last")
        own = mended.get(subject, ())  # A later pass may have undone these edits.
        found[subject] = Advice(subject, old, new, own if edited(pack, own) != pack else ())
    for subject, old, new, own in list(found.values()):
        if (
            own
            and old
            and (not new or excess(pack, subject, new.value) >= excess(pack, subject, old.value))
        ):
            # The change is not confirmed, so it is taken back.
            found[subject] = Advice(subject, old, old)
    changed = [each for each in found.values() if each.edits]
    uneven = [
        e
        for e in found.values()
        if e.after and excess(pack, e.subject, e.after.value) > card_tuner.tolerance
    ]
    kept = {name: value for each in changed for name, value in each.edits}
    return Tuned(tuple(kept.items()), changed, uneven)


def _survey(experiment: Experiment, edits: Edits, games: int, deals: str) -> Iterator[Batch]:
    """Yield the batches that measure every card, each in half as many games as one value gets."""
    pack = experiment.pack
    yield Batch(edits, FREE, 2 * games, deals, is_survey=True)
    for kind in ASSIGNED:
        if (found := groups(pack, kind)) and experiment.is_dealt(pack.card(found[0][0])):
            count = len(survey_games(pack, experiment.players, kind)) * games // 2
            yield Batch(edits, kind, count, deals, is_survey=True)


def _suspects(card_tuner: CardTuner, means: dict[str, Mean]) -> list[str]:
    """List the subjects that may be uneven: shared cards, legacies, and the rest, each worst first."""
    pack, gaps = card_tuner.pack, {}
    for subject, found in strengths(pack, means, critical_z(1)).items():
        gap = excess(pack, subject, found.value)
        if gap + (found.high - found.value) / 4 > card_tuner.tolerance:
            gaps[subject] = ({ACTION: 0, LEGACY: 1}.get(kind_of(pack, subject), 2), -gap)
    return sorted(gaps, key=gaps.__getitem__)
