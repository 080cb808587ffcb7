"""Arrange the balance lab's figures into the charts of a report, and name them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import NamedTuple

from ageofciv.cards.editions import has_shipped_cards
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CardSpec, CivSpec, InnovationSpec, TechSpec
from ageofciv.engine.constants import ROUNDS
from ageofciv.lab.balance.changes import Changes
from ageofciv.lab.balance.findings import CARD_TOLERANCE, Findings
from ageofciv.lab.balance.shape import SEEN_BY
from ageofciv.lab.balance.strength import TOLERANCE
from ageofciv.lab.balance.targets import SEAT_TOLERANCE, Target, targets_of
from ageofciv.lab.balance.trials import LEGACY, card_of, kind_of, subject_of
from ageofciv.lab.balance.untested import Untested
from ageofciv.lab.hunt.findings import Hunt
from ageofciv.lab.hunt.hunter import ORDINARY_GAMES
from ageofciv.lab.rates import Estimate
from ageofciv.reports.advice import (
    LIST_NAMES,
    UNITS,
    strength_text,
    subject_name,
    untested_sentences,
)
from ageofciv.reports.exploits import Entry, coverage_of, entries_of
from ageofciv.reports.networks import network_sentences
from ageofciv.reports.shape import ROUND_TOPICS, ShapeReport
from ageofciv.reports.templating import environment
from ageofciv.text import nouns
from ageofciv.text.abilities import CardText
from ageofciv.text.language import N_, Language

STATIC = Path(__file__).parent / "static"
MAX_CHANGES_LISTED = 20
USEFUL_MARGIN = 0.25  # of a winner's points. A strength that is known less well says nothing.
TOPICS = {
    "effect": N_("Wins when assigned"),
    "use": N_("Used when on offer"),
    "slot": N_("Used when open"),
    "seat": N_("Share of wins"),
    "taker": N_("Takes by one seat"),
    "workers": N_("Wins when assigned"),
    "dawn": N_("Share of Dawn choices"),
    "takes": N_("Share of later takes"),
    "turns": N_("Share of turns"),
    "points": N_("Share of winners’ points"),
    "road": N_("Wins where it gave most points"),
    "largest": N_("Wins where it was the largest source"),
    "wonders": N_("Share of games"),
    "leader": N_("Share of wins"),
    "winner_techs": N_("Held by winners"),
    "player_techs": N_("Held by players"),
    "column": N_("Winners who went furthest in it"),
    "leads": N_("Leads when taken"),
    "turn_use": N_("Turns that use it when open"),
    "tiles": N_("Share of players"),
    "forced": N_("The Dawn is a forced pass"),
    "decided": N_("The game is decided as the round begins"),
    "foregone": N_("The player is all but sure to win or to lose"),
    "gone": N_("Wonders gone by the round’s end"),
    "unspent": N_("Players with 8 coins or more left"),
}
CARD_TOPICS = ("effect", "use", "slot", "taker", "winner_techs", *SEEN_BY.values())
SUBJECTS = {
    "0": N_("First player"),
    "1": N_("Second player"),
    "2": N_("Third player"),
    "3": N_("Fourth player"),
    "rise": N_("Rise"),
    "annex": N_("Annex"),
    "pass": N_("Pass"),
    "rest": N_("Rest"),
    "by_arms": N_("Arms"),
    "by_technology": N_("Technologies"),
    "by_wonders": N_("Wonders"),
    "left": N_("A wonder is still on offer in round 4"),
    "by_culture": N_("Culture"),
    "by_other": N_("Other abilities"),
    "wins": N_("The leader after round 3"),
    "bought": N_("Buys a special technology"),
}
# These targets take their subjects from a topic of another name.
TARGET_TOPICS = {"seats": "seat", "openings": "effect", "roads": "largest"}


class Cell(NamedTuple):
    now: Estimate | None
    before: Estimate | None = None
    change: Estimate | None = None


class Column(NamedTuple):
    title: str
    top: float  # This is the top of the column's scale.
    fair: float | None = None
    tolerance: float = 0.0
    bottom: float = 0.0  # This is below 0 for a scale in points. The other scales are shares.


class Notice(NamedTuple):
    card: str
    name: str
    flags: list[str]
    text: str


class Row(NamedTuple):
    name: str
    remark: str
    flags: list[str]
    cells: list[Cell]


class Chart(NamedTuple):
    columns: list[Column]
    rows: list[Row]


@dataclass(frozen=True)
class Report:
    findings: Findings
    changes: Changes | None
    language: Language
    editor: str = ""  # If the pack's editor has an address, the cards' names link to it.
    hunt: Hunt | None = None
    replays: str = ""  # The site opens the hunt's games at this address. Otherwise they are files.
    no_hunt: str = N_("There was no hunt for exploits. For one, give --hunt SECONDS.")

    def html(self) -> str:
        """Render the report for a page that already loads `balance.css`."""
        return self._render("findings.html")

    def document(self) -> str:
        """Render the report as a whole page that needs no other file."""
        sheets = [(STATIC / name).read_text("utf-8") for name in ("report.css", "balance.css")]
        return self._render("report.html", style="".join(sheets))

    def _render(self, template: str, **values: str) -> str:
        templates = environment("ageofciv.reports", self.language)
        return templates.get_template(template).render(report=self, **values)

    @property
    def pack(self) -> Pack:
        return self.findings.experiment.pack

    @property
    def expansions(self) -> list[str]:
        return [
            nouns.expansion(name, self.language) for name in self.findings.experiment.expansions
        ]

    @property
    def networks(self) -> list[str]:
        """Say which network played, and which played the other pack if that one differs."""
        found = network_sentences(self.findings.experiment, self.language)
        other = self.changes and network_sentences(self.changes.before.experiment, self.language)
        if other and other != found:
            found.append(self.language.say("With the other pack: {text}", text=" ".join(other)))
        return found

    @property
    def targets(self) -> list[Target]:
        return targets_of(self.findings)

    @property
    def shape(self) -> ShapeReport:
        return ShapeReport(self.findings, self.language)

    def title(self, topic: str) -> str:
        return self.language.say(TOPICS[topic])

    def name(self, topic: str, subject: str) -> str:
        language, (first, _, second) = self.language, subject.partition(" ")
        if topic == "workers":
            return language.all_of(
                nouns.amount("worker", int(n), language) for n in subject.split()
            )
        if topic in ROUND_TOPICS:
            return language.say("Round {round}", round=subject)
        if topic == "column":
            return language.say("Column {n}", n=subject)
        if topic in CARD_TOPICS:
            return language.name(self.pack.find(subject.partition(".")[0]))
        name = language.say(SUBJECTS[first])
        return language.say("{choice} in round {n}", choice=name, n=second) if second else name

    def worst(self, target: Target) -> str:
        name = self.name(TARGET_TOPICS.get(target.name, target.name), target.worst)
        return self.language.say("{card} (slot)", card=name) if "." in target.worst else name

    def notices(self) -> list[Notice]:
        """Describe the flagged cards and those that the run is about. Built-in cards come last."""
        found, language, notices = self.findings, self.language, []
        for subject in sorted({*found.flags, *found.experiment.only}, key=self._urgency):
            flags, card, parts = found.flags.get(subject, []), card_of(self.pack, subject).id, []
            if subject in found.strengths:
                parts.append(strength_text(self.pack, subject, found.strengths[subject], language))
            if "blank" in flags:
                parts.append(language.say("it does nothing"))
            if "dead" in flags:
                share = f"{found.measures['use'][card].value:.0%}"
                parts.append(
                    language.say("used in {share} of the games that offer it", share=share)
                )
            if "one-seat" in flags:
                seat, share = found.takers[card] + 1, f"{found.measures['taker'][card].value:.0%}"
                parts.append(
                    language.say("seat {n} gets it {share} of the time", n=seat, share=share)
                )
            if found.is_built_in(subject) and not has_shipped_cards(self.pack):
                parts.append(language.say("a built-in card that you have not changed"))
            text = language.listed(parts) or language.say("too seldom used to measure")
            notices.append(Notice(card, subject_name(self.pack, subject, language), flags, text))
        return notices

    def _urgency(self, subject: str) -> tuple[bool, float, str]:
        found = self.findings.strengths.get(subject)
        return self.findings.is_built_in(subject), -abs(found.value) if found else 0, subject

    def undecided(self) -> list[str]:
        return [
            subject_name(self.pack, each, self.language) for each in self.findings.undecided[:12]
        ]

    @property
    def margin(self) -> float:
        """This is how far the interval of a typical card's strength reaches, in points."""
        found, only = self.findings, self.findings.experiment.only
        subjects = {*found.strengths, *found.untested.get(Untested.TOO_FEW_GAMES, ())}
        estimates = [found.strengths.get(each) for each in subjects if not only or each in only]
        return median([e.high - e.value if e else math.inf for e in estimates] or [0])

    @property
    def is_too_short(self) -> bool:
        return self.margin > max(USEFUL_MARGIN * self.findings.winning_points, TOLERANCE)

    def untested(self) -> list[str]:
        found, language = self.findings, self.language
        if self.is_too_short:
            reach = language.say(
                "This run was too short to measure most of the cards. Play more games."
            )
        else:
            reach = language.say(
                "A typical card’s strength is known to ±{n} points, so a smaller fault can go unflagged.",
                n=round(self.margin, 1),
            )
        players = language.say("Only games of {n} players were played.", n=found.experiment.players)
        reasons = untested_sentences(self.pack, found.untested, language)
        return [reach, *reasons, players, *([] if self.hunt else [language.say(self.no_hunt)])]

    @cached_property
    def exploits(self) -> list[Entry]:
        return entries_of(self.hunt, self.language) if self.hunt else []

    def yardstick(self) -> str:
        """Say why the hunt and the summary give different points for a winner."""
        if not self.hunt:
            return ""
        return self.language.say(
            "The hunt takes its limits from its own {games} ordinary games of {bot}, in which "
            "a winner has {points} points on average. "
            "The summary’s {summary} comes from the balance run’s games of {other}.",
            games=ORDINARY_GAMES,
            bot=self.hunt.experiment.bot,
            points=round(self.hunt.winning_points),
            summary=f"{self.findings.winning_points:.1f}",
            other=self.findings.experiment.bot,
        )

    def coverage(self) -> list[str]:
        return list(coverage_of(self.hunt, self.language)) if self.hunt else []

    def chart(self, topics: Iterable[str], subjects: Iterable[str]) -> Chart:
        """Make a chart with a column for each topic that the games measured, and a row for each subject."""
        subjects, measures = list(subjects), self.findings.measures
        known = [topic for topic in topics if measures[topic].keys() & set(subjects)]
        rows = [
            Row(
                self.name(known[0], subject),
                self._remark(known[0], subject),
                self.findings.flags.get(subject, []) if known[0] in ("effect", "use") else [],
                [self._cell(topic, subject) for topic in known],
            )
            for subject in (subjects if known else ())
        ]
        return Chart(
            [self._column(t, [r.cells[n] for r in rows]) for n, t in enumerate(known)], rows
        )

    def cards(self, section: str) -> Chart:
        """Chart a section's cards with the strongest first, and technologies row by row.

        `legacy` counts as a section.
        """
        points, is_legacy = self.findings.strengths, section == LEGACY

        def rank(card: CardSpec) -> tuple[int, float]:
            found = points.get(subject_of(section, card))
            return getattr(card, "row", 0), -found.value if found else math.inf

        ranked = sorted(
            self.pack.spec.civ if is_legacy else getattr(self.pack.spec, section), key=rank
        )
        subjects = [subject_of(section, card) for card in ranked]
        shares = self.chart(("effect", "use"), subjects)
        if not (known := [points[each] for each in subjects if each in points]):
            return shares
        reach = 2 * math.ceil(max(TOLERANCE, *(max(-e.low, e.high) for e in known)) / 2)
        title = self.language.say("Points more than the middle card")
        if unit := UNITS.get(kind_of(self.pack, subjects[0])):
            title = self.language.say(unit, strength=title)
        rows = [
            Row(
                self.language.name(card),
                "" if is_legacy else self._remark("use", subject),
                self.findings.flags.get(subject, []),
                [Cell(points.get(subject)), *(shares.rows[n].cells if shares.rows else ())],
            )
            for n, (card, subject) in enumerate(zip(ranked, subjects, strict=True))
            if shares.rows or subject in points
        ]
        return Chart([Column(title, reach, 0, TOLERANCE, -reach), *shares.columns], rows)

    def whole(self, topic: str) -> Chart:
        """Chart every subject of a topic. Slots and cards are sorted with the least used first."""
        found = self.findings.measures[topic]
        return self.chart(
            [topic], sorted(found, key=found.__getitem__) if topic in CARD_TOPICS else found
        )

    def dawns_by_round(self) -> Chart:
        by_dawn = [
            self.chart(["dawn"], (f"{dawn} {number}" for number in range(2, ROUNDS + 1))).rows
            for dawn in ("rise", "annex", "pass")
        ]
        rows = [
            Row(self.language.say("Round {round}", round=number), "", [], [r.cells[0] for r in row])
            for number, row in enumerate(zip(*by_dawn, strict=True), 2)
        ]
        return Chart([Column(self.name("dawn", d), 1) for d in ("rise", "annex", "pass")], rows)

    def pairs(self) -> Chart:
        rows = [
            Row(" + ".join(self.name("use", card) for card in cards), "", [], [Cell(wins)])
            for cards, wins in self.findings.pairs
        ]
        return Chart(
            [Column(self.language.say("Share of wins"), 1, self.findings.fair_share)], rows
        )

    def edits(self, kind: str) -> Iterator[str]:
        if self.changes:
            pack = self.changes.before.experiment.pack if kind == "removed" else self.pack
            for card, edit in self.changes.edits.items():
                if edit == kind:
                    yield self.language.name(pack.find(card))

    def clear_changes(self) -> Chart:
        rows = [
            Row(self.name(*key), self.language.say(TOPICS[key[0]]), [], [self._cell(*key)])
            for key in (self.changes.clear[:MAX_CHANGES_LISTED] if self.changes else ())
        ]
        return Chart([Column(self.language.say("Now and before"), 1)], rows)

    def _cell(self, topic: str, subject: str) -> Cell:
        now = self.findings.measures[topic].get(subject)
        if not self.changes:
            return Cell(now)
        before = self.changes.before.measures[topic].get(subject)
        return Cell(now, before, self.changes.differences[topic].get(subject))

    def _column(self, topic: str, cells: list[Cell]) -> Column:
        title, fair = self.language.say(TOPICS[topic]), self.findings.fair_share
        if topic not in ("effect", "seat", "workers", "leader"):
            return Column(title, 1)
        highs = [each.high for cell in cells for each in (cell.now, cell.before) if each]
        top = min(math.ceil(max(*highs, 2 * fair) * 5) / 5, 1)
        tolerance = {"effect": CARD_TOLERANCE, "seat": SEAT_TOLERANCE}.get(topic, 0)
        return Column(title, top, fair, tolerance)

    def _remark(self, topic: str, subject: str) -> str:
        language = self.language
        if topic == "slot":
            card_id, ability_list, place = subject.split(".")
            ability = getattr(self.pack.find(card_id), ability_list)[int(place) - 1]
            text = CardText(self.pack, language).ability(ability)
            if ability_list not in LIST_NAMES:
                return text
            return language.say(
                "{label}: {text}", label=language.say(LIST_NAMES[ability_list]), text=text
            )
        if topic == "column":
            techs = [tech for tech in self.pack.spec.tech if str(tech.column) == subject]
            return language.listed(map(language.name, sorted(techs, key=lambda tech: tech.row)))
        card = self.pack.find(subject) if topic in ("effect", "use", "leads") else None
        if isinstance(card, CivSpec):
            return nouns.amount("worker", card.workers, language)
        if isinstance(card, TechSpec):
            return language.say("Row {n}", n=card.row)
        return language.name(self.pack.find(card.top)) if isinstance(card, InnovationSpec) else ""
