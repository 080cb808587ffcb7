"""A moment is a value of a trigger's `when`. Each has one record here, and the engine fires it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from ageofciv.cards.verbs.inputs import N_, Phrase
from ageofciv.engine import constants as c

ALL_ROUNDS = range(1, c.ROUNDS + 1)
LATER_ROUNDS = ALL_ROUNDS[1:]


class Stage(Enum):
    """A stage is the part of their turn in which a player makes a trigger's decisions."""

    DAWN = auto()  # before any placement
    PLACING = auto()  # when slots can be occupied
    TURN_END = auto()  # after the workers have left their slots
    NEVER = auto()  # the game is over


@dataclass(frozen=True, kw_only=True)
class Moment:
    code: int  # the engine's bit
    phrase: Phrase
    watched: Phrase | None  # for a trigger with `by`, or None if none can answer a rival's
    stage: Stage
    rounds: range  # in which it can come
    trait: str  # the key of the most similar moment that the bots' network was trained on
    # Phrases for cards of these sections. A short form takes the place of the icon.
    phrases: Mapping[str, Phrase] = field(default_factory=dict)
    label: str = ""  # in the editor's menu, if the phrase will not do
    icon: str = ""  # on a card's face, in place of the phrase
    needs: str = ""  # a thing that a player must be able to have, for it ever to come
    is_war: bool = False
    has_slot: bool = False  # whether `action` and `kind` can limit it to some slots


_RESEARCH_ANOTHER = Phrase(N_("When you research another technology"), N_("Each later {tech}"))

MOMENTS = {
    "gained": Moment(
        code=c.ON_GAINED,
        phrase=Phrase(N_("When you gain this")),
        watched=None,
        stage=Stage.PLACING,
        rounds=ALL_ROUNDS,
        trait="gained",
        phrases={
            "wonder": Phrase(N_("When you build this")),
            "tech": Phrase(N_("When you research this")),
            "innovation": Phrase(
                N_("When you research this space"), N_("On researching this space")
            ),
            "event": Phrase(N_("When this event begins")),
        },
        icon="once",
    ),
    "decline": Moment(
        code=c.ON_DECLINE,
        phrase=Phrase(N_("When this civilization declines"), N_("When it declines")),
        watched=None,
        stage=Stage.DAWN,
        rounds=LATER_ROUNDS,
        trait="decline",
    ),
    "rest": Moment(
        code=c.ON_REST,
        phrase=Phrase(N_("When you rest"), N_("If you rest")),
        watched=Phrase(N_("When {who} rests")),
        stage=Stage.TURN_END,
        rounds=ALL_ROUNDS,
        trait="rest",
    ),
    "research": Moment(
        code=c.ON_RESEARCH,
        phrase=Phrase(N_("When you research a technology"), N_("Each new {tech}")),
        phrases={"tech": _RESEARCH_ANOTHER, "innovation": _RESEARCH_ANOTHER},
        watched=Phrase(N_("When {who} researches a technology"), N_("When {who} gains {tech}")),
        stage=Stage.PLACING,
        rounds=ALL_ROUNDS,
        trait="research",
        needs="tech",
    ),
    "build": Moment(
        code=c.ON_BUILD,
        phrase=Phrase(N_("When you build a wonder"), N_("Each new {wonder}")),
        phrases={"wonder": Phrase(N_("When you build another wonder"), N_("Each later {wonder}"))},
        watched=Phrase(N_("When {who} builds a wonder"), N_("When {who} builds {wonder}")),
        stage=Stage.PLACING,
        rounds=ALL_ROUNDS,
        trait="build",
        needs="wonder",
    ),
    "turn_end": Moment(
        code=c.ON_TURN_END,
        phrase=Phrase(N_("At the end of your turn"), N_("Turn end")),
        watched=None,
        stage=Stage.TURN_END,
        rounds=ALL_ROUNDS,
        trait="turn_end",
        icon="each-turn",
    ),
    "war_won": Moment(
        code=c.ON_WAR_WON,
        phrase=Phrase(N_("When you win a war"), N_("War won")),
        watched=None,
        stage=Stage.DAWN,
        rounds=LATER_ROUNDS,
        trait="war_won",
        needs="shield",
        is_war=True,
    ),
    "war_lost": Moment(
        code=c.ON_WAR_LOST,
        phrase=Phrase(N_("When you lose a war"), N_("War lost")),
        watched=None,
        stage=Stage.DAWN,
        rounds=LATER_ROUNDS,
        trait="war_lost",
        is_war=True,
    ),
    "game_end": Moment(
        code=c.ON_GAME_END,
        phrase=Phrase(N_("At the end of the game")),
        watched=None,
        stage=Stage.NEVER,
        rounds=ALL_ROUNDS[-1:],
        trait="game_end",
        icon="at-end",
    ),
    "annex": Moment(
        code=c.ON_ANNEX,
        phrase=Phrase(N_("When you annex another civilization"), N_("If you annex another")),
        phrases={"event": Phrase(N_("When you annex"), N_("If you annex"))},
        watched=Phrase(N_("When {who} annexes a civilization"), N_("When {who} annexes")),
        stage=Stage.PLACING,  # the gain `civ` annexes in the middle of any turn
        rounds=ALL_ROUNDS,
        trait="annex",
    ),
    "rise": Moment(
        code=c.ON_RISE,
        phrase=Phrase(N_("When you rise as another civilization"), N_("Each time you rise again")),
        phrases={"event": Phrase(N_("When you rise"), N_("If you rise"))},
        watched=Phrase(N_("When {who} rises as a civilization"), N_("When {who} rises")),
        stage=Stage.DAWN,
        rounds=ALL_ROUNDS,
        trait="annex",
    ),
    "pass": Moment(
        code=c.ON_PASS,
        phrase=Phrase(N_("When you pass at the Dawn"), N_("If you pass")),
        watched=Phrase(N_("When {who} passes at the Dawn"), N_("When {who} passes")),
        stage=Stage.DAWN,
        rounds=LATER_ROUNDS,
        trait="pass",
    ),
    "place": Moment(
        code=c.ON_PLACE,
        phrase=Phrase(N_("When you use {slot}"), N_("Using {slot}")),
        watched=Phrase(N_("When {who} uses {slot}")),
        stage=Stage.PLACING,
        rounds=ALL_ROUNDS,
        trait="place",
        label=N_("When you use a slot"),
        has_slot=True,
    ),
}
