"""These functions put a table's terms into words."""

from ageofciv.game.options import variants_in
from ageofciv.server.durations import DAY
from ageofciv.server.tables.model.modes import Mode
from ageofciv.server.tables.model.table import Table
from ageofciv.server.tables.model.terms import Terms
from ageofciv.text import nouns
from ageofciv.text.language import Language
from ageofciv.text.pack_names import pack_name


def clock_text(seconds: int, language: Language) -> str:
    if not seconds:
        return language.say("No clock")
    if seconds % DAY == 0:
        return language.plural("{n} day a turn", "{n} days a turn", seconds // DAY)
    if seconds % 60 == 0:
        return language.plural("{n} minute a turn", "{n} minutes a turn", seconds // 60)
    return language.say("{n} seconds a turn", n=seconds)


def attempt_terms(mode: Mode, language: Language) -> tuple[str, ...]:
    if not mode.is_attempt:
        return ()
    return mode.label(language), language.say("One attempt, with no hints")


def terms_of(table: Table, language: Language) -> tuple[str, ...]:
    setup = table.game.setup
    terms = Terms(table.turn_seconds, "", setup.expansions, setup.options)
    match = (language.say("Match, game {n} of 2", n=table.match.game),) if table.match else ()
    return (*match, *terms_text(terms, pack_name(setup.pack, language), language))


def terms_text(terms: Terms, cards: str, language: Language) -> tuple[str, ...]:
    return (
        clock_text(terms.turn_seconds, language),
        cards,
        *(nouns.expansion(name, language) for name in terms.expansions),
        *(language.say(variant.summary) for variant in variants_in(terms.options)),
    )
