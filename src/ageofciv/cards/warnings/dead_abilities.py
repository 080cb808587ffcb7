"""These functions find abilities, options and gains that can never apply where they stand."""

from collections.abc import Iterator, Sequence

from ageofciv.cards.faults import Fault, KeyPath, fault
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.conditions import Conditional, Test
from ageofciv.cards.verbs.kinds.change_slots import ChangeSlots
from ageofciv.cards.verbs.kinds.exchange import Exchange
from ageofciv.cards.verbs.kinds.red_as_white import RedAsWhite
from ageofciv.cards.verbs.kinds.trigger import Trigger
from ageofciv.cards.verbs.moments import Stage
from ageofciv.cards.verbs.rewards import Option, Reward
from ageofciv.cards.warnings.survey import Printed, Survey, gains_of

_COLOURS = ("red", "white")
_SAME_FOR_ALL = ("round", "rival")
# What the holder of each kind of card has one of, besides a civilization, a rival and a round
_HOLDER_HAS = {"wonder": "wonder", "tech": "tech", "innovation": "tech"}


def why_dead(survey: Survey, printed: Printed) -> Fault | None:
    """Return the reason that a whole ability never works, if there is one."""
    path, _, a = printed
    if found := _why_unmet(survey, printed, a, path):
        return found
    if printed.peril and printed.peril not in survey.perils:
        return fault("this never works: no action card has {key} = true", path, key=printed.peril)
    if isinstance(a, RedAsWhite | ChangeSlots) or (printed.moment and printed.moment.has_slot):
        colours = ("red",) if isinstance(a, RedAsWhite) else _COLOURS
        if not any((printed.named_slots, colour) in survey.slots for colour in colours):
            return fault("this never works: the pack has no slot that it applies to", path)
    if printed.when == "rise" and printed.is_on_own_move and printed.is_main:
        return fault(
            "this never works for a leader, whose main is lost before the next civilization "
            'rises: use when = "decline", or move it to the legacy',
            path,
        )
    if not survey.rounds(printed):
        return fault("this never works: its moment does not come in that round", path)
    return None


def dead_parts(survey: Survey, printed: Printed) -> Iterator[Fault]:
    """Yield the options and gains that never work, in an ability that does."""
    for nth, reward in enumerate(printed.rewards):
        path: KeyPath = printed.path
        if isinstance(reward, Option):
            path = (*path, "one_of", nth)
            # An option that gives nothing is a way to decline.
            if not reward.is_empty and (found := _why_unmet(survey, printed, reward, path)):
                yield found
                continue
        yield from _dead_gains(survey, printed, reward, path)


def _why_unmet(survey: Survey, printed: Printed, a: AbilitySpec, path: KeyPath) -> Fault | None:
    """Return why an ability or option is empty, or needs what no player can have."""
    if a.is_empty:
        return fault("this ability gives nothing", path)
    paid = [("token", a.cost.tokens)] if isinstance(a, Reward) else []
    # An option is chosen later, when the civilization that rose has come.
    counter = printed._replace(ability=a)
    for noun, need in (*a.needs(), *paid):
        if need > (most := survey.most_for(counter, noun)):
            return fault(
                "this never works: it needs {need} of {key}, and a player can have {most}",
                path,
                need=need,
                key=noun,
                most=most,
            )
    if isinstance(a, Conditional) and _is_impossible(a.condition, printed.card.section):
        return fault("this never works: its condition can never hold", path)
    return None


def _is_impossible(tests: Sequence[Test], section: str) -> bool:
    for test in tests:
        thing = test.count.plain if test.count else None
        if test.most and (thing in _SAME_FOR_ALL or any(t.fewest == test.most for t in tests)):
            return True
        if test.at_most is not None:
            has_one = bool(thing) and thing in ("civ", *_SAME_FOR_ALL, _HOLDER_HAS.get(section))
            has_one |= any(other.most == test.of for other in tests)
            least = max(has_one, *(other.at_least or 0 for other in tests if other.of == test.of))
            if test.at_most < least:
                return True
    return False


def _dead_gains(survey: Survey, printed: Printed, reward: Reward, path: KeyPath) -> Iterator[Fault]:
    gains, stage = gains_of([reward]), printed.moment and printed.moment.stage
    keys = {key for key, _ in gains}
    if stage is Stage.NEVER:
        if any(verb.question and not verb.is_counted for verb, _ in reward.gains.items()):
            yield fault("nobody can choose a card or a slot after the game has ended", path)
        if keys & {"shields", "tokens"}:
            yield fault("nothing counts shields or tokens that come as the game ends", path)
    elif keys & {"recall", "reopen"} or ("borrow", "occupied") in gains:
        colours = [colour for key, colour in gains if key in ("recall", "reopen")]
        if stage is Stage.TURN_END or isinstance(printed.ability, Exchange):
            yield fault("this never works: no slot is occupied at the end of a turn", path)
        elif _comes_at_dawn(survey, printed):
            yield fault(
                "this never works: it is chosen at the Dawn, when no slot is occupied", path
            )
        elif any(each in _COLOURS and (each, each) not in survey.slots for each in colours):
            yield fault("this never works: the pack has no slot that it applies to", path)
    if ("borrow", "rival") in gains and not any(n in ("civ", "wonder") for n, _ in survey.slots):
        yield fault("this never works: the pack has no slot that it applies to", path)
    if printed.when == "decline" and keys == {"workers"} and _is_at_once(printed):
        yield fault("this never works: the rise then sets the number of workers", path)


def _is_at_once(printed: Printed) -> bool:
    a = printed.ability
    return isinstance(a, Trigger) and not (a.may or a.pay or a.one_of)


def _comes_at_dawn(survey: Survey, printed: Printed) -> bool:
    """Return whether an ability's decisions always come before the turn's first placement."""
    a, section = printed.ability, printed.card.section
    if not isinstance(a, Trigger):
        return False
    if a.by == "rival" or a.moment.stage is Stage.DAWN:
        return True
    if a.when == "gained" and section == "civ":
        is_annexed = survey.annexes_mid_turn and (survey.annexes_mains or not printed.is_main)
        return not (is_annexed or ("copy", printed.path[2]) in survey.gains)
    is_annex_at_dawn = a.when == "annex" and not survey.annexes_mid_turn
    return is_annex_at_dawn or (a.when == "gained" and section == "event")
