"""Each game mode is a policy that says how its tables differ from an ordinary game's."""

from dataclasses import dataclass
from datetime import date
from typing import ClassVar, NamedTuple

from ageofciv.game.game import Game
from ageofciv.solo.scenarios import Scenario, scenarios
from ageofciv.solo.trials import with_own_cards
from ageofciv.solo.tutorial import Tutorial, tutorial
from ageofciv.text.language import N_, Language
from ageofciv.text.levels import level_texts


class PuzzleTask(NamedTuple):
    start: int  # how many moves come before the turn
    level: int
    origin: str  # "own" for the player's own game, "bots", or "again" after a miss


@dataclass(frozen=True)
class Mode:
    """This is the mode of an ordinary game, from which the other modes derive."""

    name: str = ""  # such as a scenario's, the date of a deal, or the moves that were taken over

    kind: ClassVar = ""
    title: ClassVar = ""
    is_playable: ClassVar = True
    has_hints: ClassVar = True
    has_review: ClassVar = True
    has_rematch: ClassVar = True  # whether the score sheet offers one
    is_dealt_by_play: ClassVar = False  # whether Play deals its next game too
    is_attempt: ClassVar = False  # whether it is at a shared deal, whose stored bots it keeps
    can_be_beaten: ClassVar = True  # whether a game against bots can give a "Beat my score" link
    is_challenge: ClassVar = False  # whether the page for playing alone leads to it
    expires: ClassVar = False  # whether an abandoned game is deleted
    is_counted: ClassVar = True  # whether its result goes into the player's record
    has_fixed_bots: ClassVar = False  # whether they keep the shipped weights on any server
    is_in_season: ClassVar = False
    starts_unasked: ClassVar = False  # whether its players need an alert that it has begun
    most_kept: ClassVar = (
        0  # If it is set, no list shows these games, and only the latest are kept.
    )

    def __str__(self) -> str:
        """Write the mode as the database stores it."""
        return f"{self.kind} {self.name}".strip()

    def label(self, language: Language) -> str:
        return language.say(self.title)

    def stacked(self, game: Game) -> Game:
        """Return the game that a table plays, given one that was just shuffled."""
        return game

    def for_rematch(self) -> "Mode":
        return Mode()

    @property
    def is_solo_rated(self) -> bool:
        """Tell whether one person's game against bots can be rated."""
        return self.is_dealt_by_play or not self.kind

    @property
    def tried(self) -> tuple[str, int] | None:
        """Return the key of a pack and the number of the card that its author is trying, if any."""
        return None

    @property
    def puzzle(self) -> PuzzleTask | None:
        """Return what is asked, if the table stops after one turn to mark it."""
        return None

    @property
    def script(self) -> Tutorial | None:
        """Return the tutorial that dictates the moves, if there is one."""
        return None

    @property
    def scenario(self) -> Scenario | None:
        """Return the scenario that sets a goal and gives medals, if there is one."""
        return None

    @property
    def scripted_rivals(self) -> Scenario | None:
        """Return the scenario whose replies the bots repeat, if there is one."""
        return self.scenario

    @property
    def day(self) -> date | None:
        """Return the day whose deal this is, if it is a daily one."""
        return None

    @property
    def inherited_moves(self) -> int:
        """Count the first moves that were played at another table, or fixed by a script."""
        return 0


class LadderMode(Mode):
    """This is an ordinary game that Play has dealt. Its name is the bot's level."""

    kind, is_dealt_by_play = "ladder", True

    def label(self, language: Language) -> str:
        return language.say("Against {level}", level=level_texts(language)[self.name]["name"])


class TutorialMode(Mode):
    kind, title = "tutorial", N_("Tutorial")
    has_review = False  # The player chooses only the last turn, so none is offered.
    has_rematch, expires, is_counted, has_fixed_bots = False, True, False, True
    can_be_beaten = False

    @property
    def script(self) -> Tutorial:
        return tutorial()

    @property
    def inherited_moves(self) -> int:
        return len(self.script.lesson)


class ScenarioMode(Mode):
    kind = "scenario"
    has_hints, has_rematch, is_challenge, has_fixed_bots = False, False, True, True

    def label(self, language: Language) -> str:
        return self.scenario.title.in_language(language.code) if self.scenario else ""

    @property
    def scenario(self) -> Scenario | None:
        return scenarios().get(self.name)

    @property
    def inherited_moves(self) -> int:
        return len(self.scenario.opening) if self.scenario else 0


class AttemptMode(Mode):
    """This is the mode of a player's one attempt at a shared deal."""

    has_hints, has_rematch, is_attempt, is_challenge = False, False, True, True


class DailyMode(AttemptMode):
    kind, title = "daily", N_("Daily deal")

    def label(self, language: Language) -> str:
        return language.say("Daily deal {day}", day=self.name)

    @property
    def day(self) -> date:
        return date.fromisoformat(self.name)


class BeatMode(AttemptMode):
    """Its name is the number of moves in the opening, and the scenario that it comes from, if any."""

    kind, title = "beat", N_("Beat my score")

    @classmethod
    def after(cls, source: Mode) -> "BeatMode":
        """Return the mode in which others play the deal of a game of this mode."""
        name = f"{source.inherited_moves} {source.name if source.scenario else ''}".strip()
        return (cls if source.is_counted else ContinuedBeatMode)(name)

    @property
    def scripted_rivals(self) -> Scenario | None:
        return scenarios().get(self.name.partition(" ")[2])

    @property
    def inherited_moves(self) -> int:
        return int(self.name.partition(" ")[0])


class ContinuedBeatMode(BeatMode):
    kind, is_counted = "beat-continued", False  # its first player chose the position


class ContinuedMode(Mode):
    kind, title = "continued", N_("Played on from a replay")
    is_counted = False  # the player chose the position, and may have chosen a won one

    @property
    def inherited_moves(self) -> int:
        return int(self.name or 0)


class UploadedMode(ContinuedMode):
    """This is the mode of an uploaded record, whose game may itself have been played on from a replay."""

    kind, title = "record", N_("Uploaded")
    is_playable = has_hints = has_rematch = can_be_beaten = False


class FindingMode(UploadedMode):
    """This is the replay of a hunt's finding. A few are kept, since each opens in its own tab."""

    kind, title, most_kept = "finding", N_("Found by the hunt"), 5


class PlaytestMode(Mode):
    kind, title = "playtest", N_("Playtest")

    def stacked(self, game: Game) -> Game:
        return with_own_cards(game)

    def for_rematch(self) -> Mode:
        return self


class TrialMode(Mode):
    """A player has one trial at most, and no list shows it.

    Its name is the pack's key, the card's number and the number of moves in its opening.
    """

    kind, title, most_kept = "trial", N_("Trial of a card"), 1
    is_counted = has_rematch = can_be_beaten = False

    @property
    def tried(self) -> tuple[str, int]:
        key, number, _ = self.name.split()
        return key, int(number)

    @property
    def inherited_moves(self) -> int:
        return int(self.name.split()[-1])


class SeasonMode(Mode):
    """This is a game of a club's season. Its name is the season's number and the round's."""

    kind, is_in_season, starts_unasked = "season", True, True

    def label(self, language: Language) -> str:
        season, number = self.name.split()
        return language.say("Season {season}, club round {n}", season=season, n=number)


class PuzzleMode(Mode):
    """Its name is its task. The last puzzle is kept too, for the browser's Back button."""

    kind, title, most_kept = "puzzle", N_("Puzzle"), 2
    has_hints = has_review = has_rematch = is_counted = can_be_beaten = False

    @property
    def puzzle(self) -> PuzzleTask:
        start, level, origin = self.name.split()
        return PuzzleTask(int(start), int(level), origin)

    @property
    def inherited_moves(self) -> int:
        return self.puzzle.start


class Attempts(NamedTuple):
    """These are a player's attempts at the tutorial or a scenario."""

    table_id: str = ""  # of the latest
    is_running: bool = False
    medal: int = 0  # the best
    has_moves: bool = False


MODES = {
    mode.kind: mode
    for mode in (
        *(Mode, LadderMode, TutorialMode, ScenarioMode),
        *(DailyMode, BeatMode, ContinuedBeatMode),
        *(UploadedMode, FindingMode, ContinuedMode, PlaytestMode, TrialMode),
        SeasonMode,
        PuzzleMode,
    )
}


def parse_mode(text: str) -> Mode:
    kind, _, name = text.partition(" ")
    return MODES[kind](name)
