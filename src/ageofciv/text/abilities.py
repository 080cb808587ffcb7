"""Rules text, generated from a card's abilities."""

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import AbilitySpec, Condition, Gain, Payment
from ageofciv.text import nouns
from ageofciv.text.language import Language, later

# In a compact text, these enclose words that should stay on one line if they can.
OPEN, CLOSE = "\ue100", "\ue101"
_NO_MARKS = dict.fromkeys(map(ord, (OPEN, CLOSE, *nouns.ICONS.values())))

# Each phrase in full, and as a card's face has it.
MOMENTS = {
    "gained": (later("When you gain this"), later("Now")),
    "decline": (later("When this civilization declines"), later("On decline")),
    "rest": (later("When you rest"), later("On rest")),
    "research": (later("When you research another technology"), later("On research")),
    "build": (later("When you build another wonder"), later("On build")),
    "turn_end": (later("At the end of your turn"), later("Turn end")),
    "war_won": (later("When you win a war"), later("War won")),
    "war_lost": (later("When you lose a war"), later("War lost")),
    "game_end": (later("At the end of the game"), later("Game end")),
    "annex": (later("When you annex another civilization"), later("On annex")),
    "pass": (later("When you pass at the Dawn"), later("On pass")),
    "place": (later("When you use {slot}"), later("On {slot}")),
}
SLOT_KINDS = {
    None: (later("any slot"), later("any slot")),
    "white": (later("a white slot"), later("white slot")),
    "red": (later("a red slot"), later("red slot")),
    "permanent": (later("a permanent action"), later("permanent action")),
    "action": (later("an action card"), later("action card")),
    "civ": (later("a civilization’s slot"), later("civilization slot")),
    "tech": (later("a technology’s slot"), later("technology slot")),
}
OPENINGS = {
    "next": (
        later("You may also use the next action card beyond the tile"),
        later("Next action card is open"),
    ),
    "past": (
        later("You may also use the action cards that the tile has passed"),
        later("Past action cards stay open"),
    ),
    "all": (later("You may use all eight action cards"), later("All action cards are open")),
}
IMMUNITIES = {
    "war": (later("You keep your worker when you lose a war"), later("No loss in war")),
    "plague": (later("You keep your worker in a plague"), later("No loss in plague")),
}
_DISCOUNTS = {
    "research": (
        later("Research costs you {by} less"),
        later("Research costs you {by} more"),
        later("Research cost {by}"),
    ),
    "build": (
        later("Wonders cost you {by} less"),
        later("Wonders cost you {by} more"),
        later("Build cost {by}"),
    ),
}
_PHRASES = {
    "once": (later("Once a game. {text}"), later("{text} (once)")),
    "exchange": (
        later("At the end of your turn you may pay {cost}: {text}"),
        later("Exchange: {terms}"),
    ),
    "spare": (later("Red slots count as white for you"), later("Red slots are white")),
    "spare_some": (
        later("When you use {slot}, a red slot counts as white"),
        later("{slot}: red is white"),
    ),
    "tribute": (later("take {coins} from each rival"), later("take {coins} from all")),
    "plunder": (
        later("take {coins} from each rival with fewer shields"),
        later("take {coins} from weaker"),
    ),
    "per": (later("{gain} for every {unit}"), later("{gain} per {unit}")),
    "weaker_rival": (later("rival with fewer shields"), later("weaker rival")),
    "weaker_rivals": (later("{n} rivals with fewer shields"), later("{n} weaker rivals")),
    "free": (later("without paying its price"), later("price waived")),
    "any_order": (later("ignoring the arrows"), later("any order")),
    "if": (later("{text}, if {test}"), later("{text} {clause}")),
    "most": (later("you have the most {things}"), later("most {things}")),
    "fewest": (later("you have the fewest {things}"), later("fewest {things}")),
    "at_least": (later("you have at least {amount}"), later("{amount} or more")),
    "at_most": (later("you have at most {amount}"), later("{amount} or fewer")),
    "round": (later("it is round {n}"), later("round {n}")),
    "from_round": (later("it is round {n} or later"), later("round {n} or later")),
}


class CardText:
    """One grammar for both forms: whole sentences, or `compact` with icons for the nouns."""

    def __init__(self, pack: Pack, tongue: Language, *, compact: bool = False) -> None:
        self._pack = pack
        self._tongue = tongue
        self._compact = compact

    def ability(self, spec: AbilitySpec) -> str:
        """A compact slot gives its gain alone, since the page draws the slot and its price."""
        text = self._body(spec)
        if spec.condition:
            test = self._test(spec.condition)
            clause = self._together(self._tongue.say("if {test}", test=test))
            text = self._say("if", text=text, test=test, clause=clause)
        if spec.once:
            text = self._say("once", text=text)
        return text if self._compact else self._tongue.say("{sentence}.", sentence=text)

    def rate(self, spec: AbilitySpec) -> str:
        """The amounts that an ability gives, and what they are counted by."""
        gain = spec.gain or Gain()
        parts = [self._change(noun, n) for noun, n in _amounts(gain)]
        parts = [self._joined(parts)] if parts else []
        for key, coins in (("tribute", gain.tribute), ("plunder", gain.plunder)):
            parts += [self._say(key, coins=self._amount("coin", coins))] if coins else []
        if not spec.per or not parts:
            return self._tongue.listed(parts)
        return self._say(
            "per", gain=self._tongue.listed(parts), unit=self._unit(spec.per, spec.every or 1)
        )

    def _test(self, condition: Condition) -> str:
        for key, noun in (("most", condition.most), ("fewest", condition.fewest)):
            if noun:
                things = (
                    nouns.ICONS[noun] if self._compact else nouns.label(noun, self._tongue).lower()
                )
                return self._say(key, things=things)
        for key, n in (("at_least", condition.at_least), ("at_most", condition.at_most)):
            if n is not None and condition.of:
                return self._say(key, amount=self._amount(condition.of, n))
        if condition.round:
            return self._say("round", n=condition.round)
        return self._say("from_round", n=condition.from_round)

    def payment(self, cost: Payment) -> str:
        parts = [self._amount(noun, n) for noun, n in _amounts(cost)]
        return self._joined(parts or [self._amount("coin", 0)])

    def _body(self, spec: AbilitySpec) -> str:
        if spec.slot:
            return self._gain(spec) if self._compact else self._labelled(self._slot(spec), spec)
        if spec.when:
            return self._labelled(self._pick(MOMENTS[spec.when], slot=self._awaited(spec)), spec)
        if spec.exchange:
            cost, text = self.payment(spec.exchange), self._gain(spec)
            return self._say(
                "exchange", cost=cost, text=text, terms=self._together(f"{cost} → {text}")
            )
        if spec.red_as_white:
            return self._say(
                "spare_some" if spec.action or spec.kind else "spare", slot=self._awaited(spec)
            )
        if spec.discount:
            return self._discount(spec.discount, spec.coins or 0)
        if spec.immune:
            return self._pick(IMMUNITIES[spec.immune])
        if spec.open:
            return self._pick(OPENINGS[spec.open])
        return self._change("shield", spec.shields or 0)

    def _pick(self, forms: tuple[str, str], **values: object) -> str:
        return self._tongue.say(forms[self._compact], **values)

    def _say(self, phrase: str, **values: object) -> str:
        return self._pick(_PHRASES[phrase], **values)

    def _together(self, text: str) -> str:
        return f"{OPEN}{text}{CLOSE}" if self._compact else text

    def _joined(self, parts: list[str]) -> str:
        return " ".join(parts) if self._compact else self._tongue.listed(parts)

    def _labelled(self, label: str, spec: AbilitySpec) -> str:
        return self._tongue.say(
            "{label}: {text}", label=label, text=self._together(self._gain(spec))
        )

    def _amount(self, noun: str, n: int) -> str:
        return f"{n}{nouns.ICONS[noun]}" if self._compact else nouns.amount(noun, n, self._tongue)

    def _change(self, noun: str, n: int) -> str:
        if self._compact:
            return nouns.signed(n) + nouns.ICONS[noun]
        return nouns.change(noun, n, self._tongue)

    def _unit(self, per: str, every: int) -> str:
        if per == "weaker_rival":
            return self._say("weaker_rivals" if every > 1 else "weaker_rival", n=every)
        if every == 1 and self._compact:
            return nouns.ICONS[per]
        return self._amount(per, every).removeprefix("1 ")

    def _awaited(self, spec: AbilitySpec) -> str:
        if spec.action:
            return self._tongue.name(self._pack.find(spec.action)).translate(_NO_MARKS)
        return self._pick(SLOT_KINDS[spec.kind])

    def _gain(self, spec: AbilitySpec) -> str:
        parts = [part for part in (self._target(spec), self.rate(spec)) if part]
        return self._joined(parts) or self._tongue.say("nothing")

    def _target(self, spec: AbilitySpec) -> str:
        say = self._tongue.say
        if not spec.gain or not (spec.gain.tech or spec.gain.wonder):
            return ""
        text = say("research a technology") if spec.gain.tech else say("build a wonder")
        if self._compact:
            text = self._change("tech" if spec.gain.tech else "wonder", 1)
        ways = [self._say(way) for way in ("free", "any_order") if getattr(spec, way)]
        return say("{text} ({how})", text=text, how=self._tongue.listed(ways)) if ways else text

    def _slot(self, spec: AbilitySpec) -> str:
        costs = [self._amount("worker", spec.workers or 1)]
        costs += [self._amount("coin", spec.coins)] if spec.coins else []
        if spec.slot == "red":
            return self._tongue.say("Red slot ({cost})", cost=self._joined(costs))
        return self._tongue.say("White slot ({cost})", cost=self._joined(costs))

    def _discount(self, kind: str, coins: int) -> str:
        less, more, short = _DISCOUNTS[kind]
        if self._compact:
            return self._tongue.say(short, by=self._change("coin", -coins))
        return self._tongue.say(less if coins >= 0 else more, by=self._amount("coin", abs(coins)))


def _amounts(bundle: Gain | Payment) -> list[tuple[str, int]]:
    pairs = (("point", bundle.points), ("coin", bundle.coins), ("worker", bundle.workers))
    return [(noun, n) for noun, n in pairs if n]
