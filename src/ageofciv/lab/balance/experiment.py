"""Play the games of a run. Each follows from the settings, its number and the undecided cards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from ageofciv import engine
from ageofciv.bots import Bot, named_bot
from ageofciv.bots.builds import Evaluator
from ageofciv.bots.levels import LADDER
from ageofciv.bots.weights import Weights, network_for
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CardSpec
from ageofciv.engine import constants as c
from ageofciv.engine.moves import make_move
from ageofciv.game.game import Game, replayed
from ageofciv.game.notation import notation_for
from ageofciv.game.setup import EXPANSIONS, Setup, make_setup
from ageofciv.lab.arena import seed_for
from ageofciv.lab.balance.outcomes import Outcome, Recorder
from ageofciv.lab.balance.sources import sources_of
from ageofciv.lab.balance.trials import (
    ACTION,
    CIV,
    EVENT,
    FREE,
    INNOVATION,
    LEGACY,
    TECH,
    WONDER,
    Trial,
    focused_trial,
    survey_trial,
)
from ageofciv.lab.saving import run_settings

# The plain engine would search for hours.
DEFAULT_BOT = "hard@100" if engine.compiled else "easy"
DEFAULT_GAMES = 2000
MAX_GAMES = 1_000_000
BATCH = 25 if engine.compiled else 2  # So many games take about half a second.
# The round varies by deal, so that a wonder made for one round has no advantage.
WONDER_ROUNDS = (2, 3, 4, 5)
TECH_ROUNDS = (1, 3, 5)  # Each row of technologies is given in its own round.
LEGACY_ROUND = 2
# A follow-up game tests a card whose verdict is open, or is a free game if there is none.
_FOLLOW_UP = "follow-up"
# This is the order of every twenty games. With no events, their games are follow-ups. Those of
# another kind that is not in play go to the civilizations.
_SCHEDULE = (
    *(FREE, CIV, WONDER, LEGACY, EVENT, TECH, CIV, FREE, _FOLLOW_UP, INNOVATION),
    *(CIV, FREE, LEGACY, CIV, EVENT, FREE, CIV, LEGACY, CIV, _FOLLOW_UP),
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

    @property
    def has_network(self) -> bool:
        return self.bot.partition("@")[0] in LADDER

    def settings(self) -> dict[str, Any]:
        """Return what a journal of these games must have been made with."""
        return run_settings(
            pack=self.pack.digest,
            number_of_players=self.players,
            set_of_expansions=self.expansions,
            set_of_options=self.options,
            bot=self.bot,
            file_of_weights=self.weights and self.weights.digest,
            seed=self.seed,
            choice_of_cards=self.only,
            number_of_generations=self.generations,
        )

    @cached_property
    def _schedule(self) -> list[str]:
        dealt = {card.section for card in self.pack.spec.cards if self.is_dealt(card)}
        instead = {TECH: CIV, INNOVATION: CIV, EVENT: _FOLLOW_UP}
        return [kind if kind in dealt else instead.get(kind, kind) for kind in _SCHEDULE]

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

    def dealt(self, deal: int) -> Setup:
        seed = seed_for(self.seed, "deal", deal)
        return make_setup(self.pack, self.players, seed, self.expansions, None, dict(self.options))

    def setup(self, trial: Trial) -> Setup:
        """Deal the trial's game.

        Its assigned cards are put on offer, or kept back if they are gifts.
        """
        setup = self.dealt(trial.deal)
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
        elif trial.kind == EVENT:
            events = trial.cards[:1] * c.EVENTS
        return setup._replace(piles=[civs, actions, wonders, events, tiles])

    def _round_for(self, trial: Trial) -> int:
        if trial.kind == TECH:
            return TECH_ROUNDS[self.pack.layout.cards[trial.cards[0]].row - 1]
        if trial.kind == WONDER:
            return WONDER_ROUNDS[trial.deal // self.players % len(WONDER_ROUNDS)]
        return LEGACY_ROUND if trial.kind == LEGACY else 1

    def _bots(self, number: int) -> list[Bot]:
        seeds = (seed_for(self.seed, number, seat) for seat in range(self.players))
        return [named_bot(self.bot, seed, self.weights) for seed in seeds]

    def _play_event(self, number: int, trial: Trial) -> Outcome:
        """Play a game with one event in all the rounds that have any, and its twin with none.

        The two share their earlier rounds, so that little but the event sets them apart.
        """
        setup, bots = self.setup(trial), self._bots(number)
        civs, actions, wonders, _, tiles = setup.piles
        game = replayed(setup, ())
        twin = replayed(setup._replace(piles=[civs, actions, wonders, [], tiles]), ())
        recorder = Recorder(game, trial.cards, sources_of(self.pack))

        def choice(position: Game) -> str:
            return bots[position.state.seat].choose(position)

        while not twin.is_over:
            twin.play(move := choice(twin))
            if game.state.round < c.FIRST_EVENT_ROUND:
                recorder.observe()
                game.play(move)
        while not game.is_over:
            recorder.observe()
            game.play(choice(game))
        outcome = recorder.outcome(number, trial.kind, trial.deal)
        gain = sum(game.state.points) - sum(twin.state.points)
        outcome.event_points = gain / self.players / c.EVENTS
        return outcome

    def _withhold(self, s: engine.State, trial: Trial) -> None:
        """Keep the assigned technologies from being researched, or a wild one would favour nobody.

        Their arrows serve everybody, so that none is credited with the technologies above it.
        """
        opened = closed = 0
        for card in trial.cards:
            opened |= self.pack.layout.cards[card].unlocks
            closed |= self.pack.layout.cards[card].spaces
        engine.set_reach(s, opened if s.round >= self._round_for(trial) else 0, closed)

    def play_trial(self, number: int, trial: Trial) -> Outcome:
        if trial.kind == EVENT:
            return self._play_event(number, trial)
        game, bots = replayed(self.setup(trial), ()), self._bots(number)
        cards = [c.NO_CARD] * self.players if trial.kind == ACTION else trial.cards
        judge = Evaluator(network_for(self.pack, self.weights)) if trial.kind == FREE else None
        s, recorder = game.state, Recorder(game, cards, sources_of(self.pack), judge)
        waiting = {seat: card for seat, card in enumerate(cards) if card}
        when_assigned = (
            self._round_for(trial),
            c.DAWN if trial.kind in (CIV, LEGACY) else c.ACTIONS,
        )
        while not game.is_over:
            if trial.kind == TECH:
                self._withhold(s, trial)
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

    def play(self, numbers: range, undecided: Sequence[str] = ()) -> Iterator[Outcome]:
        return (self.play_trial(number, self.trial(number, undecided)) for number in numbers)
