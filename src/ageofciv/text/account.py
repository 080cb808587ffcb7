"""Put the account of an import into a player's language."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ageofciv.cards.account import Account
from ageofciv.cards.faults import Fault
from ageofciv.text.faults import fault_text
from ageofciv.text.language import Language

MAX_SHOWN = 500  # A page shows this many lines of each list.


class AccountText(NamedTuple):
    read: list[str]
    unread: list[str]
    warnings: list[str]


def account_text(account: Account, language: Language) -> AccountText:
    def lines(faults: Sequence[Fault]) -> list[str]:
        shown = [fault_text(each, language) for each in faults[:MAX_SHOWN]]
        if (rest := len(faults) - MAX_SHOWN) > 0:
            shown.append(language.say("and {n} more, which ageofciv pack check lists", n=rest))
        return shown

    return AccountText(
        read_lines(account, language), lines(account.unread), lines(account.warnings)
    )


def read_lines(account: Account, language: Language) -> list[str]:
    """Return one line for each sheet, such as `Cards: 2 action cards, 1 event`."""
    texts = {sheet: _counted(counts, language) for sheet, counts in account.read.items()}
    return [
        language.say("{label}: {text}", label=sheet, text=text) if sheet else text
        for sheet, text in texts.items()
    ]


def _counted(counts: Mapping[str, int], language: Language) -> str:
    phrases = [_phrase(kind, n, language) for kind, n in counts.items()]
    return language.listed(phrases) or language.say("no cards")


def _phrase(kind: str, n: int, language: Language) -> str:
    return {
        "pack": language.say("the pack’s settings"),
        "region": language.plural("{n} region", "{n} regions", n),
        "remove": language.plural("{n} card to remove", "{n} cards to remove", n),
        "permanent": language.plural("{n} permanent action", "{n} permanent actions", n),
        "action": language.plural("{n} action card", "{n} action cards", n),
        "civ": language.plural("{n} civilization card", "{n} civilization cards", n),
        "wonder": language.plural("{n} wonder card", "{n} wonder cards", n),
        "tech": language.plural("{n} technology space", "{n} technology spaces", n),
        "event": language.plural("{n} event", "{n} events", n),
        "innovation": language.plural("{n} special technology", "{n} special technologies", n),
        "example": language.plural("{n} example, not a card", "{n} examples, not cards", n),
        "picture": language.plural("{n} picture", "{n} pictures", n),
    }[kind]
