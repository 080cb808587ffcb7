"""Rules text, generated from a card's abilities."""

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import AbilitySpec, Condition, Gain, Payment
from ageofciv.text import nouns
from ageofciv.text.language import N_, Language

# In a compact text, these enclose words that should stay on one line if they can.
OPEN, CLOSE = "\ue100", "\ue101"
# The marks of the icons that say when an ability applies, as `nouns.ICONS` has for things.
TIMINGS = {"each-turn": "\ue102", "once": "\ue103", "once-a-game": "\ue104", "at-end": "\ue105"}
_TIMING_OF = {"turn_end": "each-turn", "gained": "once", "game_end": "at-end"}
_NO_MARKS = dict.fromkeys(map(ord, (OPEN, CLOSE, *TIMINGS.values(), *nouns.ICONS.values())))

# Each phrase in full, and as a card's face has it, where a noun in braces is its icon.
MOMENTS = {
    "gained": (N_("When you gain this"), ""),
    "decline": (N_("When this civilization declines"), N_("When it declines")),
    "rest": (N_("When you rest"), N_("If you rest")),
    "research": (N_("When you research a technology after gaining this"), N_("Each new {tech}")),
    "build": (N_("When you build a wonder after gaining this"), N_("Each new {wonder}")),
    "turn_end": (N_("At the end of your turn"), N_("Turn end")),
    "war_won": (N_("When you win a war"), N_("War won")),
    "war_lost": (N_("When you lose a war"), N_("War lost")),
    "game_end": (N_("At the end of the game"), ""),
    "annex": (N_("When you annex another civilization"), N_("If you annex")),
    "pass": (N_("When you pass at the Dawn"), N_("If you pass")),
    "place": (N_("When you use {slot}"), N_("Using {slot}")),
}
SLOT_KINDS = {
    None: (N_("any slot"), N_("any slot")),
    "white": (N_("a white slot"), N_("white slots")),
    "red": (N_("a red slot"), N_("red slots")),
    "permanent": (N_("a permanent action"), N_("permanent actions")),
    "action": (N_("an action card"), N_("action cards")),
    "civ": (N_("a civilization’s slot"), N_("{civ} slots")),
    "tech": (N_("a technology’s slot"), N_("{tech} slots")),
}
OPENINGS = {
    "next": (
        N_("You may also use the next action card beyond the tile"),
        N_("Use the next action card early"),
    ),
    "past": (
        N_("You may also use the action cards that the tile has passed"),
        N_("Past action cards stay open"),
    ),
    "all": (N_("You may use all eight action cards"), N_("All action cards are open")),
}
IMMUNITIES = {
    "war": (N_("You keep your worker when you lose a war"), N_("Lose no {worker} in war")),
    "plague": (N_("You keep your worker in a plague"), N_("Lose no {worker} to plague")),
}
_PHRASES = {
    "research_less": (N_("Research costs you {by} less"), N_("Research costs {by} less")),
    "research_more": (N_("Research costs you {by} more"), N_("Research costs {by} more")),
    "build_less": (N_("Wonders cost you {by} less"), N_("Wonders cost {by} less")),
    "build_more": (N_("Wonders cost you {by} more"), N_("Wonders cost {by} more")),
    "research": (N_("research a technology"), N_("research {tech}")),
    "build": (N_("build a wonder"), N_("build {wonder}")),
    "priced": (N_("paying its price"), ""),
    "free": (N_("without paying its price"), N_("free")),
    "any_order": (N_("ignoring the arrows"), N_("ignore arrows")),
    "pay": (N_("you may pay {cost}: {text}"), N_("may pay {cost} →\u00a0{text}")),
    "pay_nothing": (N_("if you wish: {text}"), N_("if you wish: {text}")),
    "spare": (
        N_("Red slots count as white for you, so their workers come back"),
        N_("Keep {worker} used on red slots"),
    ),
    "spare_once": (
        N_("Once a game, the first red slot that would cost you its workers counts as white"),
        N_("Keep {worker} used on one red slot"),
    ),
    "spare_some": (
        N_("When you use {slot}, a red slot counts as white, so its workers come back"),
        N_("Keep {worker} used on {slot}"),
    ),
    "spare_some_once": (
        N_(
            "Once a game, when you use {slot}, the first red slot that would cost you its workers "
            "counts as white"
        ),
        N_("Keep {worker} used on {slot}"),
    ),
    "tribute": (N_("take {coins} from each rival"), N_("take {coins} from each rival")),
    "plunder": (
        N_("take {coins} from each rival with fewer shields"),
        N_("take {coins} from each rival with fewer {shield}"),
    ),
    "per": (N_("{gain} for every {unit}"), N_("{gain} per {unit}")),
    "all_per": (N_("for every {unit}, {gain}"), N_("({gain}) per {unit}")),
    "left": (N_("{unit} left after paying"), N_("{unit} left")),
    "earlier": (N_("{unit} that you had before"), N_("earlier {unit}")),
    "weaker_rival": (N_("rival with fewer shields"), N_("rival with fewer {shield}")),
    "weaker_rivals": (N_("{n} rivals with fewer shields"), N_("{n} rivals with fewer {shield}")),
    "if": (N_("{text}, if {test}"), N_("{text} {test}")),
    "only_if": (N_("{text}. You can use this only if {test}"), N_("{text} {test}")),
    "most": (N_("you have the most {things}"), N_("if you have the most {things}")),
    "fewest": (N_("you have the fewest {things}"), N_("if you have the fewest {things}")),
    "at_least": (N_("you have at least {amount}"), N_("if you have {amount} or more")),
    "at_most": (N_("you have at most {amount}"), N_("if you have {amount} or fewer")),
    "round": (N_("it is round {n}"), N_("in round {n}")),
    "from_round": (N_("it is round {n} or later"), N_("from round {n} on")),
    "war_round": (N_("round {n} comes next"), N_("if round {n} is next")),
    "war_from_round": (
        N_("round {n} or a later one comes next"),
        N_("if round {n} or later is next"),
    ),
}


class CardText:
    """One grammar for both forms: whole sentences, or `compact` with icons."""

    def __init__(self, pack: Pack, language: Language, *, compact: bool = False) -> None:
        self._pack = pack
        self._language = language
        self._compact = compact

    def ability(self, spec: AbilitySpec) -> str:
        """A compact slot gives its gain alone, since the page draws the slot and its price."""
        say, text, condition = self._language.say, self._body(spec), spec.condition
        if condition:
            test = self._together(self._test(condition, spec.when in ("war_won", "war_lost")))
            text = self._say(
                "only_if" if spec.slot or spec.exchange else "if", text=text, test=test
            )
        if self._compact:
            return _marked("once-a-game", text) if spec.once else text
        if spec.once and spec.slot:
            text = say("Once a game. {text}", text=text)
        elif spec.once and spec.when:  # the player does not choose the time
            text = say("{text} (the first time only)", text=text)
        sentences = [say("{sentence}.", sentence=text)]
        if condition and condition.most:
            sentences.append(say("A tie counts, unless all players tie."))
        elif condition and condition.fewest:
            sentences.append(say("A tie counts."))
        return self._language.sentences(sentences)

    def rate(self, spec: AbilitySpec) -> str:
        """The amounts that an ability gives, and what they are counted by."""
        gain = spec.gain or Gain()
        changes = [self._change(noun, n) for noun, n in _amounts(gain)]
        demands = [
            self._say(key, coins=self._amount("coin", coins))
            for key, coins in (("tribute", gain.tribute), ("plunder", gain.plunder))
            if coins
        ]
        text = self._language.listed(filter(None, (self._joined(changes), *demands)))
        if not spec.per or not text:
            return text
        if len(changes + demands) == 1:
            return self._say("per", gain=text, unit=self._unit(spec, spec.per))
        text = text if self._compact else self._language.all_of(changes + demands)
        return self._say("all_per", gain=text, unit=self._unit(spec, spec.per))

    def terms(self, exchange: AbilitySpec) -> str:
        """What an exchange costs and gives."""
        return " → ".join(filter(None, (self._payment(exchange), self._gain(exchange))))

    def _test(self, condition: Condition, is_war: bool) -> str:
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
        key = "round" if condition.round else "from_round"
        # A war falls between two rounds, and is tested as part of the later one.
        return self._say(f"war_{key}" if is_war else key, n=getattr(condition, key))

    def _payment(self, spec: AbilitySpec) -> str:
        costs = _amounts(spec.exchange or Payment())
        return self._joined([self._amount(noun, n) for noun, n in costs])

    def _body(self, spec: AbilitySpec) -> str:
        if spec.slot:
            return self._gain(spec) if self._compact else self._labelled(self._slot(spec), spec)
        if spec.when:
            return self._trigger(spec, spec.when)
        if spec.exchange:
            return self._exchange(spec)
        if spec.red_as_white:
            key = "spare_some" if spec.action or spec.kind not in (None, "red") else "spare"
            return self._say(f"{key}_once" if spec.once else key, slot=self._awaited(spec))
        if spec.discount:
            coins = spec.coins or 0
            key = f"{spec.discount}_{'less' if coins >= 0 else 'more'}"
            return self._say(key, by=self._amount("coin", abs(coins)))
        if spec.immune:
            return self._pick(IMMUNITIES[spec.immune])
        if spec.open:
            return self._pick(OPENINGS[spec.open])
        return self._change("shield", spec.shields or 0)

    def _trigger(self, spec: AbilitySpec, moment: str) -> str:
        # What works once a game must not show the icon for each turn.
        if self._compact and moment in _TIMING_OF and not (spec.once and moment == "turn_end"):
            return _marked(_TIMING_OF[moment], self._gain(spec))
        return self._labelled(self._pick(MOMENTS[moment], slot=self._awaited(spec)), spec)

    def _exchange(self, spec: AbilitySpec) -> str:
        say, cost = self._language.say, self._payment(spec)
        offer = self._say("pay" if cost else "pay_nothing", cost=cost, text=self._gain(spec))
        if self._compact and spec.once:
            return say("{label}: {text}", label=self._pick(MOMENTS["turn_end"]), text=offer)
        if self._compact:
            return _marked("each-turn", offer)
        if spec.once:
            return say("Once a game, at the end of your turn, {offer}", offer=offer)
        return say("Once at the end of each of your turns, {offer}", offer=offer)

    def _pick(self, forms: tuple[str, str], **values: object) -> str:
        return self._language.say(forms[self._compact], **nouns.ICONS, **values)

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

    def _unit(self, spec: AbilitySpec, per: str) -> str:
        """It is counted after the payment, and before the target is taken."""
        every, gain, cost = spec.every or 1, spec.gain or Gain(), spec.exchange or Payment()
        if per == "weaker_rival":
            return self._say("weaker_rivals" if every > 1 else "weaker_rival", n=every)
        unit = self._amount(per, every).removeprefix("1 ")
        if every == 1 and self._compact:
            unit = nouns.ICONS[per]
        pays_coins = cost.coins or spec.coins or ((gain.tech or gain.wonder) and not spec.free)
        if (per == "coin" and pays_coins) or (per == "worker" and cost.workers):
            return self._say("left", unit=unit)
        if (per == "tech" and gain.tech) or (per == "wonder" and gain.wonder):
            return self._say("earlier", unit=unit)
        return unit

    def _awaited(self, spec: AbilitySpec) -> str:
        if spec.action:
            return self._language.name(self._pack.find(spec.action)).translate(_NO_MARKS)
        return self._pick(SLOT_KINDS[spec.kind])

    def _gain(self, spec: AbilitySpec) -> str:
        parts = filter(None, (self._target(spec), self.rate(spec)))
        return self._language.listed(parts) or self._language.say("nothing")

    def _target(self, spec: AbilitySpec) -> str:
        if not spec.gain or not (spec.gain.tech or spec.gain.wonder):
            return ""
        text = self._say("research" if spec.gain.tech else "build")
        ways = ["free" if spec.free else "priced", *(["any_order"] if spec.any_order else [])]
        how = self._language.listed(filter(None, map(self._say, ways)))
        return self._language.say("{text} ({how})", text=text, how=how) if how else text

    def _slot(self, spec: AbilitySpec) -> str:
        costs = [self._amount("worker", spec.workers or 1)]
        costs += [self._amount("coin", spec.coins)] if spec.coins else []
        if spec.slot == "red":
            return self._language.say("Red slot ({cost})", cost=self._joined(costs))
        return self._language.say("White slot ({cost})", cost=self._joined(costs))


def _marked(timing: str, text: str) -> str:
    return f"{TIMINGS[timing]}\u00a0{text}"


def _amounts(bundle: Gain | Payment) -> list[tuple[str, int]]:
    pairs = (("point", bundle.points), ("coin", bundle.coins), ("worker", bundle.workers))
    return [(noun, n) for noun, n in pairs if n]
