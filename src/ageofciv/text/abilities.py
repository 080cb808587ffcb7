"""Rules text, generated from a card's abilities."""

from ageofciv.cards.schema import AbilitySpec, Gain
from ageofciv.text import nouns
from ageofciv.text.language import Language, later

# In a compact text, these enclose words that should stay on one line if they can.
OPEN, CLOSE = "\ue100", "\ue101"

# Each moment in full, and as a card's face has it.
_MOMENTS = {
    "gained": (later("When you gain this"), later("Now")),
    "decline": (later("When this civilization declines"), later("On decline")),
    "rest": (later("When you rest"), later("On rest")),
    "research": (later("When you research another technology"), later("On research")),
    "build": (later("When you build another wonder"), later("On build")),
    "turn_end": (later("At the end of your turn"), later("Turn end")),
    "war_won": (later("When you win a war"), later("War won")),
    "war_lost": (later("When you lose a war"), later("War lost")),
    "game_end": (later("At the end of the game"), later("Game end")),
}


class CardText:
    """One grammar for both forms: whole sentences, or `compact` with icons for the nouns."""

    def __init__(self, tongue: Language, *, compact: bool = False) -> None:
        self.tongue = tongue
        self.compact = compact

    def ability(self, spec: AbilitySpec) -> str:
        """A compact slot gives its gain alone, since the page draws the slot and its price."""
        text = self._ability(spec)
        return text if self.compact else self.tongue.say("{sentence}.", sentence=text)

    def moment(self, name: str) -> str:
        return self.tongue.say(_MOMENTS[name][self.compact])

    def rate(self, spec: AbilitySpec) -> str:
        """The amounts that a slot or trigger gives, and what they are counted by."""
        gain = spec.gain or Gain()
        pairs = (("point", gain.points), ("coin", gain.coins), ("worker", gain.workers))
        parts = [self._change(noun, n) for noun, n in pairs if n]
        amounts = " ".join(parts) if self.compact else self.tongue.listed(parts)
        if not spec.per or not parts:
            return amounts
        every = spec.every or 1
        if self.compact:
            unit = f"{every if every > 1 else ''}{nouns.ICONS[spec.per]}"
            return self.tongue.say("{gain} per {unit}", gain=amounts, unit=unit)
        unit = nouns.amount(spec.per, every, self.tongue).removeprefix("1 ")
        return self.tongue.say("{gain} for every {unit}", gain=amounts, unit=unit)

    def _ability(self, spec: AbilitySpec) -> str:
        if spec.slot:
            return self._gain(spec) if self.compact else self._labelled(self._slot(spec), spec)
        if spec.when:
            return self._labelled(self.moment(spec.when), spec)
        if spec.discount:
            return self._discount(spec.discount, spec.coins or 0)
        if spec.immune:
            return self._immunity(spec.immune)
        return self._change("shield", spec.shields or 0)

    def _labelled(self, label: str, spec: AbilitySpec) -> str:
        text = f"{OPEN}{self._gain(spec)}{CLOSE}" if self.compact else self._gain(spec)
        return self.tongue.say("{label}: {text}", label=label, text=text)

    def _change(self, noun: str, n: int) -> str:
        if self.compact:
            return nouns.signed(n) + nouns.ICONS[noun]
        return nouns.change(noun, n, self.tongue)

    def _gain(self, spec: AbilitySpec) -> str:
        say = self.tongue.say
        parts = []
        if spec.gain and spec.gain.tech:
            parts.append(self._change("tech", 1) if self.compact else say("research a technology"))
        if spec.gain and spec.gain.wonder:
            parts.append(self._change("wonder", 1) if self.compact else say("build a wonder"))
        if rate := self.rate(spec):
            parts.append(rate)
        return (" ".join(parts) if self.compact else self.tongue.listed(parts)) or say("nothing")

    def _slot(self, spec: AbilitySpec) -> str:
        costs = [nouns.amount("worker", spec.workers or 1, self.tongue)]
        if spec.coins:
            costs.append(nouns.amount("coin", spec.coins, self.tongue))
        if spec.slot == "red":
            return self.tongue.say("Red slot ({cost})", cost=self.tongue.listed(costs))
        return self.tongue.say("White slot ({cost})", cost=self.tongue.listed(costs))

    def _discount(self, kind: str, coins: int) -> str:
        say = self.tongue.say
        if self.compact:
            by = self._change("coin", -coins)
            return (
                say("Research cost {by}", by=by)
                if kind == "research"
                else say("Build cost {by}", by=by)
            )
        by = nouns.amount("coin", abs(coins), self.tongue)
        if kind == "research":
            return (
                say("Research costs you {by} less", by=by)
                if coins >= 0
                else say("Research costs you {by} more", by=by)
            )
        return (
            say("Wonders cost you {by} less", by=by)
            if coins >= 0
            else say("Wonders cost you {by} more", by=by)
        )

    def _immunity(self, peril: str) -> str:
        say = self.tongue.say
        if peril == "war":
            return (
                say("No loss in war")
                if self.compact
                else say("You keep your worker when you lose a war")
            )
        return say("No loss in plague") if self.compact else say("You keep your worker in a plague")
