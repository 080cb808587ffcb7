"""Play the games of a run. Each follows from the settings, its number and the undecided cards."""

import math
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import takewhile

from ageofciv import engine
from ageofciv.bots import named_bot
from ageofciv.bots.builds import Evaluator
from ageofciv.bots.weights import Weights, network_for
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CardSpec
from ageofciv.engine import constants as c
from ageofciv.engine.moves import make_move
from ageofciv.game.game import replayed
from ageofciv.game.notation import notation_for
from ageofciv.game.setup import EXPANSIONS, Setup, make_setup
from ageofciv.lab.arena import seed_for
from ageofciv.lab.balance.outcomes import Outcome, Recorder
from ageofciv.lab.balance.sources import sources_of
from ageofciv.lab.balance.trials import (
    ACTION,
    CIV,
    FREE,
    INNOVATION,
    LEGACY,
    TECH,
    WONDER,
    Trial,
    focused_trial,
    survey_trial,
)

# The plain engine would search for hours.
DEFAULT_BOT = "hard@100" if engine.compiled else "easy"
DEFAULT_GAMES = 2000
MAX_GAMES = 1_000_000
# The round varies by deal, so that a wonder made for one round has no advantage.
WONDER_ROUNDS = (2, 3, 4, 5)
TECH_ROUNDS = (1, 3, 5)  # Each row of technologies is given in its own round.
LEGACY_ROUND = 2
# A follow-up game tests a card whose verdict is open, or is a free game if there is none.
_FOLLOW_UP = "follow-up"
# This is the order of every twenty games. Those of a kind that is not in play go to the
# civilizations.
_SCHEDULE = (
    *(FREE, CIV, WONDER, LEGACY, _FOLLOW_UP, TECH, CIV, FREE, _FOLLOW_UP, INNOVATION),
    *(CIV, FREE, LEGACY, CIV, _FOLLOW_UP, FREE, CIV, LEGACY, CIV, _FOLLOW_UP),
)


class NetworkKind(StrEnum):
    """This says what the network that plays a run knows of its cards."""

    SHIPPED = "shipped"  # It was shipped for exactly these cards.
    TRAINED = "trained"
    GIVEN = "given"
    EARLIER = "earlier"  # It was trained on an earlier version of the pack.
    GENERAL = "general"
    NONE = "none"  # The bot has no network.


class Skipped(StrEnum):
    """This says why a run does not train first."""

    NOT_NEEDED = "not-needed"
    ASKED = "asked"
    NO_COMPILER = "no-compiler"  # The plain engine would train for hours.


@dataclass(frozen=True)
class Experiment:
    """The settings of a balance run."""

    pack: Pack
    players: int = c.MAX_PLAYERS
    expansions: tuple[str, ...] = ()
    bot: str = DEFAULT_BOT
    seed: int = 0
    weights: Weights | None = None
    options: tuple[tuple[str, str], ...] = ()
    # If any subjects are named here, they get all the games that are not free.
    only: tuple[str, ...] = ()
    network: NetworkKind = NetworkKind.GENERAL
    generations: int = 0  # The run trains for so many first, starting from `weights`.
    skipped: Skipped | None = None

    @classmethod
    def checked(
        cls,
        pack: Pack,
        players: int,
        expansions: Iterable[str],
        bot: str,
        seed: int,
        weights: Weights | None = None,
        options: Mapping[str, str] | None = None,
    ) -> "Experiment":
        """Make an experiment, or raise `ValueError` if a setting is bad."""
        named_bot(bot, 0, weights)
        setup = make_setup(pack, players, 0, expansions, None, options)
        chosen = tuple(sorted((options or {}).items()))
        return cls(pack, players, setup.expansions, bot, seed, weights, chosen)

    @cached_property
    def _schedule(self) -> list[str]:
        in_play = {TECH: bool(self.pack.spec.tech), INNOVATION: INNOVATION in self.expansions}
        return [kind if in_play.get(kind, True) else CIV for kind in _SCHEDULE]

    def is_dealt(self, card: CardSpec) -> bool:
        """Return whether the card is in the base game or in one of the experiment's expansions."""
        return all(
            name in self.expansions for name in EXPANSIONS if EXPANSIONS[name] == card.section
        )

    def trial(self, number: int, undecided: Sequence[str] = ()) -> Trial:
        """Plan the game with this number. `undecided` are the subjects whose verdict is open."""
        lap, place = divmod(number, len(self._schedule))
        kind, settings = self._schedule[place], (self.pack, self.players, self.seed)
        nth = lap * self._schedule.count(kind) + self._schedule[:place].count(kind)
        if kind == FREE or not (kind == _FOLLOW_UP or self.only):
            return survey_trial(*settings, kind, nth)
        if subjects := (undecided if kind == _FOLLOW_UP and undecided else self.only):
            subject = subjects[seed_for(self.seed, "subject", number) % len(subjects)]
            return focused_trial(*settings, subject, MAX_GAMES + number)
        return survey_trial(*settings, FREE, MAX_GAMES + number)

    def _setup(self, deal: int) -> Setup:
        seed = seed_for(self.seed, "deal", deal)
        return make_setup(self.pack, self.players, seed, self.expansions, None, dict(self.options))

    def setup(self, trial: Trial) -> Setup:
        """Deal the trial's game.

        Its assigned cards are put on offer, or kept back if they are gifts.
        """
        setup = self._setup(trial.deal)
        civs, actions, wonders, events, tiles = setup.piles

        def others(pile: list[int]) -> list[int]:
            return [card for card in pile if card not in trial.cards]

        if trial.kind == CIV:
            civs = trial.cards + others(civs)
        elif trial.kind == LEGACY:
            civs = others(civs) + trial.cards
        elif trial.kind == ACTION:
            card, actions = trial.cards[trial.focus or 0], actions[:]
            if self.pack.card(card).kind == c.ACTION and card not in actions:
                actions[trial.deal % len(actions)] = card
        elif trial.kind == INNOVATION:
            tiles = (trial.cards + others(tiles))[: len(tiles)]
        elif trial.kind == WONDER:
            wonders = others(wonders)
        return setup._replace(piles=[civs, actions, wonders, events, tiles])

    def _round_for(self, trial: Trial) -> int:
        if trial.kind == TECH:
            return TECH_ROUNDS[self.pack.layout.cards[trial.cards[0]].row - 1]
        if trial.kind == WONDER:
            return WONDER_ROUNDS[trial.deal // self.players % len(WONDER_ROUNDS)]
        return LEGACY_ROUND if trial.kind == LEGACY else 1

    def _play_one(self, number: int, trial: Trial, sources: list[int]) -> Outcome:
        game = replayed(self.setup(trial), ())
        cards = [c.NO_CARD] * self.players if trial.kind == ACTION else trial.cards
        judge = Evaluator(network_for(self.pack, self.weights)) if trial.kind == FREE else None
        s, recorder = game.state, Recorder(game, cards, sources, judge)
        bots = [
            named_bot(self.bot, seed_for(self.seed, number, n), self.weights)
            for n in range(self.players)
        ]
        waiting = {seat: card for seat, card in enumerate(cards) if card}
        when_assigned = (
            self._round_for(trial),
            c.DAWN if trial.kind in (CIV, LEGACY) else c.ACTIONS,
        )
        while not game.is_over:
            recorder.observe()
            if s.seat not in waiting or (s.round, s.phase) != when_assigned:
                game.play(bots[s.seat].choose(game))
            elif trial.kind in (WONDER, TECH):
                purse = max(self.pack.layout.cards[card].price for card in trial.cards)
                engine.give(s, waiting.pop(s.seat), purse)
            else:
                card = waiting.pop(s.seat)
                if trial.kind == LEGACY:
                    engine.bring_to_market(s, card)
                move = make_move({CIV: c.RISE, LEGACY: c.ANNEX}.get(trial.kind, c.BUY), card, 0)
                if engine.check(s, move) == c.LEGAL:  # A pack may leave no coin for a tile.
                    game.play(notation_for(self.pack)[move])
        outcome = recorder.outcome(number, trial.kind, trial.deal)
        outcome.focus = trial.focus
        return outcome

    def play(
        self, numbers: range, seconds: float = math.inf, undecided: Sequence[str] = ()
    ) -> list[Outcome]:
        return self.play_trials(((n, self.trial(n, undecided)) for n in numbers), seconds)

    def play_trials(self, trials: Iterable[tuple[int, Trial]], seconds: float) -> list[Outcome]:
        """Play numbered trials, but begin none after `seconds` of processor time."""
        sources, deadline = sources_of(self.pack), time.thread_time() + seconds
        in_time = takewhile(lambda _: time.thread_time() < deadline, trials)
        return [self._play_one(number, trial, sources) for number, trial in in_time]
