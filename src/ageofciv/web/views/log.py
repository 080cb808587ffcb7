"""The log, grouped into turns and rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.history import Step
from ageofciv.text.happenings import happening_text, is_worth_telling, round_news
from ageofciv.text.language import Language

_HEADINGS = (c.ROUND_BEGAN, c.FINAL_SCORING)
_DEEDS = (
    c.ROSE,
    c.ANNEXED,
    c.PASSED,
    c.PLACED,
    c.RESEARCHED,
    c.BUILT,
    c.BOUGHT,
    c.RESTED,
    c.EXCHANGED,
)
_PERILS = (c.WAR_BEGAN, c.PLAGUE_BEGAN, c.EVENT_BEGAN)


@dataclass
class Entry:
    """A player's turn, or under a heading what happens between rounds."""

    seat: int | None = None
    heading: str = ""
    lines: list[tuple[str, bool]] = field(default_factory=list)  # with whether it is a main line


class Log:
    def __init__(
        self, pack: Pack, steps: Sequence[Step], names: list[str], tongue: Language
    ) -> None:
        self.entries = [Entry(heading=tongue.say("Round {round}", round=1))]
        self.latest = ""
        self.news: list[str] = []  # how the present round began
        for step in steps:
            if self.entries[-1].seat != step.seat:
                self.entries.append(Entry(step.seat))
            for happening in filter(is_worth_telling, step.happenings):
                text = happening_text(pack, happening, names, tongue)
                if happening.kind in _HEADINGS:
                    self.entries.append(Entry(heading=text))
                elif happening.kind == c.TOOK_COINS:
                    continue  # each giver's line tells of it
                elif happening.kind != c.ENDED_TURN:
                    self.entries[-1].lines.append((text, happening.kind in _DEEDS + _PERILS))
                    self.latest = text if happening.kind in _DEEDS else self.latest
                elif not self.entries[-1].lines:
                    self.entries[-1].lines.append((text, True))
            if any(happening.kind == c.ROUND_BEGAN for happening in step.happenings):
                self.news = round_news(pack, step.happenings, names, tongue)
