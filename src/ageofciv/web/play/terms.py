"""A table's terms in words."""

from ageofciv.game.game import setup_of
from ageofciv.tables.model.table import DAY, Table
from ageofciv.text import nouns
from ageofciv.text.language import Language


def clock_text(seconds: int, language: Language) -> str:
    if not seconds:
        return language.say("No clock")
    if seconds % DAY == 0:
        return language.plural("{n} day a turn", "{n} days a turn", seconds // DAY)
    if seconds % 60 == 0:
        return language.plural("{n} minute a turn", "{n} minutes a turn", seconds // 60)
    return language.say("{n} seconds a turn", n=seconds)


def terms_of(table: Table, language: Language) -> tuple[str, ...]:
    setup = setup_of(table.game)
    is_richer = setup.options["bonus_coins"] == "every_round"
    return (
        clock_text(table.turn_seconds, language),
        language.name(setup.pack.spec),
        *(nouns.expansion(name, language) for name in setup.expansions),
        *([language.say("Bonus coins every round")] if is_richer else []),
        *(
            [language.say("The start token moves clockwise")]
            if "start_token" in setup.options
            else []
        ),
        *([language.say("Starting coins by seat")] if "starting_coins" in setup.options else []),
    )
