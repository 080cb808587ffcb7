"""Rules text, generated from a card's abilities."""

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import AbilitySpec, Condition, Gain, Payment
from ageofciv.text import nouns
from ageofciv.text.language import N_, Language

# In a compact text, these enclose words that should stay on one line if they can.
OPEN, CLOSE = "\ue100", "\ue101"
_NO_MARKS = dict.fromkeys(map(ord, (OPEN, CLOSE, *nouns.ICONS.values())))

# Each phrase in full, and as a card's face has it.
MOMENTS = {
    "gained": (N_("When you gain this"), N_("Now")),
    "decline": (N_("When this civilization declines"), N_("On decline")),
    "rest": (N_("When you rest"), N_("On rest")),
    "research": (N_("When you research another technology"), N_("On research")),
    "build": (N_("When you build another wonder"), N_("On build")),
    "turn_end": (N_("At the end of your turn"), N_("Turn end")),
    "war_won": (N_("When you win a war"), N_("War won")),
    "war_lost": (N_("When you lose a war"), N_("War lost")),
    "game_end": (N_("At the end of the game"), N_("Game end")),
    "annex": (N_("When you annex another civilization"), N_("On annex")),
    "pass": (N_("When you pass at the Dawn"), N_("On pass")),
    "place": (N_("When you use {slot}"), N_("On {slot}")),
}
SLOT_KINDS = {
    None: (N_("any slot"), N_("any slot")),
    "white": (N_("a white slot"), N_("white slot")),
    "red": (N_("a red slot"), N_("red slot")),
    "permanent": (N_("a permanent action"), N_("permanent action")),
    "action": (N_("an action card"), N_("action card")),
    "civ": (N_("a civilization’s slot"), N_("civilization slot")),
    "tech": (N_("a technology’s slot"), N_("technology slot")),
}
OPENINGS = {
    "next": (
        N_("You may also use the next action card beyond the tile"),
        N_("Next action card is open"),
    ),
    "past": (
        N_("You may also use the action cards that the tile has passed"),
        N_("Past action cards stay open"),
    ),
    "all": (N_("You may use all eight action cards"), N_("All action cards are open")),
}
IMMUNITIES = {
    "war": (N_("You keep your worker when you lose a war"), N_("No loss in war")),
    "plague": (N_("You keep your worker in a plague"), N_("No loss in plague")),
}
_DISCOUNTS = {
    "research": (
        N_("Research costs you {by} less"),
        N_("Research costs you {by} more"),
        N_("Research cost {by}"),
    ),
    "build": (
        N_("Wonders cost you {by} less"),
        N_("Wonders cost you {by} more"),
        N_("Build cost {by}"),
    ),
}
_PHRASES = {
    "once": (N_("Once a game. {text}"), N_("{text} (once)")),
    "exchange": (
        N_("At the end of your turn you may pay {cost}: {text}"),
        N_("Exchange: {terms}"),
    ),
    "spare": (N_("Red slots count as white for you"), N_("Red slots are white")),
    "spare_some": (
        N_("When you use {slot}, a red slot counts as white"),
        N_("{slot}: red is white"),
    ),
    "tribute": (N_("take {coins} from each rival"), N_("take {coins} from all")),
    "plunder": (
        N_("take {coins} from each rival with fewer shields"),
        N_("take {coins} from weaker"),
    ),
    "per": (N_("{gain} for every {unit}"), N_("{gain} per {unit}")),
    "weaker_rival": (N_("rival with fewer shields"), N_("weaker rival")),
    "weaker_rivals": (N_("{n} rivals with fewer shields"), N_("{n} weaker rivals")),
    "free": (N_("without paying its price"), N_("price waived")),
    "any_order": (N_("ignoring the arrows"), N_("any order")),
    "if": (N_("{text}, if {test}"), N_("{text} {clause}")),
    "most": (N_("you have the most {things}"), N_("most {things}")),
    "fewest": (N_("you have the fewest {things}"), N_("fewest {things}")),
    "at_least": (N_("you have at least {amount}"), N_("{amount} or more")),
    "at_most": (N_("you have at most {amount}"), N_("{amount} or fewer")),
    "round": (N_("it is round {n}"), N_("round {n}")),
    "from_round": (N_("it is round {n} or later"), N_("round {n} or later")),
}


class CardText:
    """One grammar for both forms: whole sentences, or `compact` with icons for the nouns."""

    def __init__(self, pack: Pack, language: Language, *, compact: bool = False) -> None:
        self._pack = pack
        self._language = language
        self._compact = compact

    def ability(self, spec: AbilitySpec) -> str:
        """A compact slot gives its gain alone, since the page draws the slot and its price."""
        text = self._body(spec)
        if spec.condition:
            test = self._test(spec.condition)
            clause = self._together(self._language.say("if {test}", test=test))
            text = self._say("if", text=text, test=test, clause=clause)
        if spec.once:
            text = self._say("once", text=text)
        return text if self._compact else self._language.say("{sentence}.", sentence=text)

    def rate(self, spec: AbilitySpec) -> str:
        """The amounts that an ability gives, and what they are counted by."""
        gain = spec.gain or Gain()
        parts = [self._change(noun, n) for noun, n in _amounts(gain)]
        parts = [self._joined(parts)] if parts else []
        for key, coins in (("tribute", gain.tribute), ("plunder", gain.plunder)):
            parts += [self._say(key, coins=self._amount("coin", coins))] if coins else []
        if not spec.per or not parts:
            return self._language.listed(parts)
        return self._say(
            "per", gain=self._language.listed(parts), unit=self._unit(spec.per, spec.every or 1)
        )

    def _test(self, condition: Condition) -> str:
        for key, noun in (("most", condition.most), ("fewest", condition.fewest)):
            if noun:
                things = (
                    nouns.ICONS[noun]
                    if self._compact
                    else nouns.label(noun, self._language).lower()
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
        return self._language.say(forms[self._compact], **values)

    def _say(self, phrase: str, **values: object) -> str:
        return self._pick(_PHRASES[phrase], **values)

    def _together(self, text: str) -> str:
        return f"{OPEN}{text}{CLOSE}" if self._compact else text

    def _joined(self, parts: list[str]) -> str:
        return " ".join(parts) if self._compact else self._language.listed(parts)

    def _labelled(self, label: str, spec: AbilitySpec) -> str:
        return self._language.say(
            "{label}: {text}", label=label, text=self._together(self._gain(spec))
        )

    def _amount(self, noun: str, n: int) -> str:
        return f"{n}{nouns.ICONS[noun]}" if self._compact else nouns.amount(noun, n, self._language)

    def _change(self, noun: str, n: int) -> str:
        if self._compact:
            return nouns.signed(n) + nouns.ICONS[noun]
        return nouns.change(noun, n, self._language)

    def _unit(self, per: str, every: int) -> str:
        if per == "weaker_rival":
            return self._say("weaker_rivals" if every > 1 else "weaker_rival", n=every)
        if every == 1 and self._compact:
            return nouns.ICONS[per]
        return self._amount(per, every).removeprefix("1 ")

    def _awaited(self, spec: AbilitySpec) -> str:
        if spec.action:
            return self._language.name(self._pack.find(spec.action)).translate(_NO_MARKS)
        return self._pick(SLOT_KINDS[spec.kind])

    def _gain(self, spec: AbilitySpec) -> str:
        parts = [part for part in (self._target(spec), self.rate(spec)) if part]
        return self._joined(parts) or self._language.say("nothing")

    def _target(self, spec: AbilitySpec) -> str:
        say = self._language.say
        if not spec.gain or not (spec.gain.tech or spec.gain.wonder):
            return ""
        text = say("research a technology") if spec.gain.tech else say("build a wonder")
        if self._compact:
            text = self._change("tech" if spec.gain.tech else "wonder", 1)
        ways = [self._say(way) for way in ("free", "any_order") if getattr(spec, way)]
        return say("{text} ({how})", text=text, how=self._language.listed(ways)) if ways else text

    def _slot(self, spec: AbilitySpec) -> str:
        costs = [self._amount("worker", spec.workers or 1)]
        costs += [self._amount("coin", spec.coins)] if spec.coins else []
        if spec.slot == "red":
            return self._language.say("Red slot ({cost})", cost=self._joined(costs))
        return self._language.say("White slot ({cost})", cost=self._joined(costs))

    def _discount(self, kind: str, coins: int) -> str:
        less, more, short = _DISCOUNTS[kind]
        if self._compact:
            return self._language.say(short, by=self._change("coin", -coins))
        return self._language.say(less if coins >= 0 else more, by=self._amount("coin", abs(coins)))


def _amounts(bundle: Gain | Payment) -> list[tuple[str, int]]:
    pairs = (("point", bundle.points), ("coin", bundle.coins), ("worker", bundle.workers))
    return [(noun, n) for noun, n in pairs if n]
