"""Show what an edit to a pack did, by comparing two runs with the same settings."""

from dataclasses import dataclass, replace

from ageofciv.cards.editions import base_of, was_built_in
from ageofciv.cards.pack import Pack
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import Findings, Measures, rules_of
from ageofciv.lab.balance.trials import subjects_on
from ageofciv.lab.rates import difference


@dataclass(frozen=True)
class Changes:
    before: Findings
    edits: dict[str, str]  # By card, this says "added", "removed" or "changed".
    differences: Measures  # These cover all that both runs measured.

    @property
    def clear(self) -> list[tuple[str, str]]:
        """The topics and subjects whose change is beyond chance, with edited cards first, then by size."""
        found = {
            (topic, subject): abs(change.value)
            for topic, changes in self.differences.items()
            for subject, change in changes.items()
            if not change.low <= 0 <= change.high
        }
        return sorted(found, key=lambda key: (key[1] not in self.edits, -found[key]))


def edits_between(before: Pack | None, after: Pack) -> dict[str, str]:
    """With no pack `before`, find the author's own edits, which no former built-in card is."""
    if before is None:
        former = {card.id for card in after.spec.cards if was_built_in(card)}
        edits = edits_between(base_of(after), after)
        return {card: edit for card, edit in edits.items() if card not in former}
    old, new = ({card.id: rules_of(card) for card in pack.spec.cards} for pack in (before, after))
    return {
        card: "added" if card not in old else "removed" if card not in new else "changed"
        for card in new | old
        if old.get(card) != new.get(card)
    }


def on_changed_cards(experiment: Experiment, other: Pack | None = None) -> Experiment:
    """Make the experiment test only the cards that differ in the other pack, or the author's own."""
    edits, cards = edits_between(other, experiment.pack), experiment.pack.spec.cards
    changed = [card for card in cards if card.id in edits and experiment.is_dealt(card)]
    return replace(experiment, only=tuple(each for card in changed for each in subjects_on(card)))


def changes_between(before: Findings, after: Findings) -> Changes:
    edits = edits_between(before.experiment.pack, after.experiment.pack)
    differences = {
        topic: {
            subject: difference(estimate, before.measures[topic][subject])
            for subject, estimate in estimates.items()
            if subject in before.measures[topic]
        }
        for topic, estimates in after.measures.items()
    }
    return Changes(before, edits, differences)
