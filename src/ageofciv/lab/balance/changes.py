"""What an edit to a pack did: two runs with the same settings, side by side."""

from dataclasses import dataclass

from ageofciv.lab.balance.findings import Findings, Measures, face_of
from ageofciv.lab.rates import difference


@dataclass(frozen=True)
class Changes:
    before: Findings
    edits: dict[str, str]  # by card: added, removed or changed
    differences: Measures  # of all that both runs measured

    @property
    def clear(self) -> list[tuple[str, str]]:
        """The topics and subjects whose interval leaves out zero: edited cards, then by size."""
        found = {
            (topic, subject): abs(change.value)
            for topic, changes in self.differences.items()
            for subject, change in changes.items()
            if not change.low <= 0 <= change.high
        }
        return sorted(found, key=lambda key: (key[1] not in self.edits, -found[key]))


def changes_between(before: Findings, after: Findings) -> Changes:
    old, new = (
        {card.id: face_of(card) for card in each.experiment.pack.spec.cards}
        for each in (before, after)
    )
    edits = {
        card: "added" if card not in old else "removed" if card not in new else "changed"
        for card in new | old
        if old.get(card) != new.get(card)
    }
    differences = {
        topic: {
            subject: difference(estimate, before.measures[topic][subject])
            for subject, estimate in estimates.items()
            if subject in before.measures[topic]
        }
        for topic, estimates in after.measures.items()
    }
    return Changes(before, edits, differences)
