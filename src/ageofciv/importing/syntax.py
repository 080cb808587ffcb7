"""Put the errors of the JSON and TOML parsers, which are English, into words that can be translated."""

import re

from ageofciv.cards.faults import Fault, fault

# The first pattern that is found in a parser's message decides.
_CAUSES = {
    "digits": fault("a number has too many digits"),
    r"Unterminated string|Expected [\"']{2}|Illegal character '\\n'": fault(
        "a text has no closing quote"
    ),
    "(Illegal|[Ii]nvalid( control)?) character (?!for)": fault(
        "a line break or another control character stands where it may not"
    ),
    "[Ee]scape|hex value": fault("a backslash in a text begins no valid escape"),
    "trailing comma": fault("a comma stands before a closing bracket"),
    "Expecting ','|Unclosed": fault("a comma or a closing bracket is missing"),
    r"Expected '\]": fault("a closing bracket is missing"),
    "Expecting ':'": fault("a colon is missing after a key"),
    "Expected '='": fault("an equals sign is missing after a key"),
    "property name": fault("a key in double quotes is expected"),
    "Invalid statement|key part": fault("a key is expected"),
    "Expecting value|Invalid (value|date)": fault("a value is missing or misspelt"),
    "Extra data|Expected newline": fault("something follows where the entry should end"),
    "Cannot |Duplicate": fault("a key or a table is given twice"),
}


def cause_of(message: str) -> Fault:
    found = (cause for pattern, cause in _CAUSES.items() if re.search(pattern, message))
    return next(found, fault("the syntax is wrong"))
