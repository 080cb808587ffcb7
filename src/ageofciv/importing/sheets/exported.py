"""Tell the words that an export writes for people to read from those that a designer typed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from string import digits
from typing import NamedTuple

from ageofciv.cards.faults import Fault, fault, quote
from ageofciv.cards.pack import Pack
from ageofciv.importing.sheets.ledger import Ledger
from ageofciv.importing.sheets.notation import is_ability
from ageofciv.text.abilities import CardText
from ageofciv.text.language import LANGUAGES, Language, get_language

MAX_SENTENCES_NAMED = 10


class Sentence(NamedTuple):
    """The text in a column such as `ability 1 reads`."""

    card_id: str
    text: str
    cell: str


def examples_header(language: Language) -> list[str]:
    return [language.say("You type"), language.say("The card reads")]


def examples_on(ledger: Ledger) -> int:
    """Mark an export's sheet of examples as used, and count them. Any other sheet has none."""
    rows = [[row.get(0), row.get(1)] for row in ledger.grid.rows.values()]
    pairs = [(line, sentence) for line, sentence in rows if line and sentence]
    if not pairs or len(ledger.grid.rows[pairs[0][0].row]) > 2:
        return 0
    header = [cell.text for cell in pairs[0]]
    if not any(header == examples_header(get_language(code)) for code in LANGUAGES):
        return 0
    examples = [pair for pair in pairs[1:] if is_ability(pair[0].text)]
    for pair in (pairs[0], *examples) if examples else ():
        ledger.mark_used(*pair)
    return len(examples)


def typed_sentences(sentences: Iterable[Sentence], pack: Pack) -> Iterator[Fault]:
    """Yield a warning for each sentence that is not one that its card will show.

    Many such sentences get one warning for each column, since they come from an export in older words.
    """

    @cache
    def made(card_id: str, code: str) -> set[str]:
        card = pack.find(card_id)
        words = CardText(pack, get_language(code), card.section)
        return {words.ability(each).strip() for specs in card.ability_lists for each in specs}

    others = [
        each
        for each in sentences
        if not any(each.text.strip() in made(each.card_id, code) for code in LANGUAGES)
    ]
    if len(others) > MAX_SENTENCES_NAMED:
        reason = fault(
            "sentences here differ from those that the cards now show, and are not read. "
            "Your own words go in the column text"
        )
        yield from (replace(reason, cell=cells) for cells in _ranges(each.cell for each in others))
        return
    for _, text, cell in others:
        reason = fault(
            "{value} is not read, because a card’s sentences are made from its abilities. "
            "Your own words go in the column text",
            value=quote(text),
        )
        yield replace(reason, cell=cell)


def _ranges(cells: Iterable[str]) -> Iterator[str]:
    """Cover cells such as `Cards!B7` with one range for each column."""
    rows: dict[str, list[int]] = {}
    for cell in cells:
        column = cell.rstrip(digits)
        rows.setdefault(column, []).append(int(cell.removeprefix(column)))
    for column, found in rows.items():
        yield f"{column}{min(found)}:{column.rpartition('!')[2]}{max(found)}"
