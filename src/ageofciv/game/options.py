"""A table option is a choice between versions of a rule. Each has one record here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ageofciv.cards.faults import BadValue, fault, quote
from ageofciv.engine import constants as c
from ageofciv.text.language import N_


@dataclass(frozen=True, kw_only=True)
class Value:
    key: str
    label: str
    about: str  # a sentence under the label, in the form for a table's terms


@dataclass(frozen=True, kw_only=True)
class Variant(Value):
    """A variant is any value of an option but its default."""

    summary: str  # in the list of a table's terms
    bit: int = 0  # in the engine's `State.options`, if it changes the play after the setup
    # Each seat's extra starting coins, from the number of players and `State.options`.
    coins: Callable[[int, int], Sequence[int]] | None = None


@dataclass(frozen=True, kw_only=True)
class TableOption:
    label: str
    default: Value
    variants: tuple[Variant, ...]

    @cached_property
    def values(self) -> dict[str, Value]:
        return {value.key: value for value in (self.default, *self.variants)}


def _coins_by_seat(players: int, bits: int) -> Sequence[int]:
    # R2. Records name only the variant, so other amounts would need another one.
    if bits & c.CLOCKWISE:
        return {2: (1, 0), 3: (1, 0, 0), 4: (1, 1, 0, 0)}[players]
    return {2: (1, 0), 3: (2, 2, 0), 4: (2, 3, 3, 0)}[players]


OPTIONS = {
    "bonus_coins": TableOption(
        label=N_("Bonus coins"),
        default=Value(
            key="first_round",
            label=N_("First round"),
            about=N_("Coins go on unchosen civilizations in round 1 only."),
        ),
        variants=(
            Variant(
                key="every_round",
                label=N_("Every round"),
                about=N_("They go on after every rise and annex."),
                summary=N_("Bonus coins every round"),
                bit=c.BONUS_EVERY_ROUND,
            ),
        ),
    ),
    "start_token": TableOption(
        label=N_("Start token"),
        default=Value(
            key="counter-clockwise",
            label=N_("Counter-clockwise"),
            about=N_("The last player of a round starts the next."),
        ),
        variants=(
            Variant(
                key="clockwise",
                label=N_("Clockwise"),
                about=N_("The second player of a round starts the next."),
                summary=N_("The start token moves clockwise"),
                bit=c.CLOCKWISE,
            ),
        ),
    ),
    "starting_coins": TableOption(
        label=N_("Starting coins"),
        default=Value(
            key="equal",
            label=N_("Equal"),
            about=N_("Everyone starts with the same coins, as in the rules."),
        ),
        variants=(
            Variant(
                key="by_seat",
                label=N_("By seat"),
                about=N_("Our house rule: the earlier seats start with a little more."),
                summary=N_("Starting coins by seat"),
                coins=_coins_by_seat,
            ),
        ),
    ),
}
DEFAULTS = {name: option.default.key for name, option in OPTIONS.items()}
VARIANTS = {(name, each.key): each for name, option in OPTIONS.items() for each in option.variants}


def variants_in(options: Mapping[str, str]) -> list[Variant]:
    """List the variants that these options choose, in the order of `OPTIONS`."""
    return [variant for (name, key), variant in VARIANTS.items() if options.get(name) == key]


def check_options(options: object) -> dict[str, str]:
    """Return the options as a record lists them, which leaves out the defaults.

    `bonus_coins` is always listed, as it is in the records of every release.
    """
    chosen = {"bonus_coins": DEFAULTS["bonus_coins"]}
    if options is None:
        return chosen
    if not isinstance(options, Mapping):
        raise BadValue(fault("options must be a dict, not {value}", value=quote(options)))
    for name, value in options.items():
        if name not in OPTIONS:
            raise BadValue(
                fault(
                    "unknown option {value}; the options are {known}",
                    value=quote(name),
                    known=", ".join(OPTIONS),
                )
            )
        if not isinstance(value, str) or value not in OPTIONS[name].values:
            known = ", ".join(OPTIONS[name].values)
            raise BadValue(
                fault(
                    "the option {name} is one of {known}, not {value}",
                    name=name,
                    known=known,
                    value=quote(value),
                )
            )
    return chosen | {name: value for name, value in options.items() if value != DEFAULTS[name]}
