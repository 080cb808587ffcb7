"""Put a pack's faults and warnings into a player's language."""

from ageofciv.cards.faults import Fault
from ageofciv.text.language import Language


def fault_text(fault: Fault, language: Language) -> str:
    line = language.say("line {n}", n=fault.line) if fault.line else ""
    place = language.listed(
        filter(None, (fault.file, line, fault.cell, fault.card, fault.field_name))
    )
    cause = fault.cause(language.translate)
    return language.say("{label}: {text}", label=place, text=cause) if place else cause
