"""The hunter goes through the cards a few at a time, and follows up what stands far out."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, cycle, islice
from statistics import fmean, median
from typing import Any, TypeVar

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine.moves import card_of
from ageofciv.lab.arena import seed_for
from ageofciv.lab.balance.changes import edits_between
from ageofciv.lab.balance.experiment import BATCH, DEFAULT_BOT, Experiment
from ageofciv.lab.hunt.findings import RECIPE, Finding, Hunt
from ageofciv.lab.hunt.lines import EFFORT, HEAT, Aim, Line, Search
from ageofciv.lab.hunt.matches import Ordinary, Played, play_line, play_ordinary
from ageofciv.lab.hunt.partners import promise
from ageofciv.lab.hunt.recipes import moves_for, play_recipe
from ageofciv.lab.plans import Games, Plan, results_of

T = TypeVar("T")

ORDINARY_GAMES = 40 if engine.compiled else 4
CARDS_AT_A_TIME = 8
LEADS = 2  # So many of their lines are searched further, and then played.
FEW_GAMES, MANY_GAMES = 2, 12  # A line gets many if it reaches beyond the limit.
RECIPE_GAMES = 3  # Each move gets so many, and the best gets more if it comes near the limit.
MORE_RECIPE_GAMES, NEAR = 60 if engine.compiled else 6, 0.8
KEY_LOSS = 1 / 4  # A card makes a line work if the line loses this share of its reach without it.
MOST_KEYS = 4
ATTEMPTS = 3
WORTH_GOING_ON = 1.1


def hunt(
    experiment: Experiment,
    other: Pack | None = None,
    seconds: float = math.inf,
    steps: int | None = None,
) -> Plan[Hunt]:
    """Hunt until the workers have spent `seconds` between them, or for so many `steps` of cards.

    Cards that differ from the `other` pack's, or else the author's own, come first, and alone if
    the experiment has `only`. Each job's time is part of its result, so a hunt that is resumed
    repeats its course.
    """
    # Beside a weaker bot's scores, any good plan would stand far out.
    found, pack = Hunt(replace(experiment, bot=DEFAULT_BOT)), experiment.pack
    edits = edits_between(other, pack)
    cards = sorted(
        (card for card in found.cards if pack.card(card).id in edits or not experiment.only),
        key=lambda card: (pack.card(card).id not in edits, seed_for(experiment.seed, card)),
    )
    hunter, starts = Hunter(found, cards, seconds), range(0, len(cards), CARDS_AT_A_TIME)
    yield from hunter.play_ordinary_games()
    for step, start in enumerate(islice(cycle(starts), steps)):
        yield from hunter.scout(cards[start : start + CARDS_AT_A_TIME], step // len(starts))
        # With all its cards banned, a hunt would have no job to spend its time on.
        if found.seconds >= seconds or all({*cards} <= {*found.banned(aim)} for aim in Aim):
            break
    return found


def _timed(jobs: Sequence[Callable[[], T]], number: int) -> tuple[float, T]:
    started = time.monotonic()
    result = jobs[number]()
    return time.monotonic() - started, result


class Hunter:
    def __init__(self, found: Hunt, cards: list[int], seconds: float) -> None:
        self.found, self.experiment, self.seconds = found, found.experiment, seconds
        self._wonders_left: list[int] = []
        # The jobs follow from the order of the cards, which a journal's settings do not fix.
        self._names = (f"hunt {seed_for(cards):x} {number}" for number in count(1))

    def _run(self, shape: Any, jobs: Sequence[Callable[[], T]], batch: int = 1) -> Plan[list[T]]:
        play, numbers = partial(map, partial(_timed, jobs)), range(len(jobs))
        tenths = min(int(10 * self.found.seconds / self.seconds), 9)
        label = f"Hunting, {tenths / 10:.0%} done"
        games = Games(next(self._names), play, numbers, tuple[float, shape], label, batch=batch)
        results = yield from results_of(games)
        self.found.seconds += sum(seconds for seconds, _ in results)
        return [result for _, result in results]

    def play_ordinary_games(self) -> Plan[None]:
        jobs = [partial(play_ordinary, self.experiment, n) for n in range(ORDINARY_GAMES)]
        points, wonders_left = zip(*(yield from self._run(Ordinary, jobs)), strict=True)
        self.found.winning_points = fmean(map(max, points))
        self.found.player_points = fmean(map(fmean, points))
        self._wonders_left = [round(fmean(each)) for each in zip(*wonders_left, strict=True)]

    def scout(self, cards: list[int], lap: int) -> Plan[None]:
        for card in cards:
            if not lap and self.experiment.pack.card(card).kind == c.CIV:
                yield from self._try_recipes(card)
        for aim in Aim:
            searches = list(self._searches(cards, aim, lap))
            effort = EFFORT if aim == Aim.SCORE else EFFORT // 4  # Long turns are easy to find.
            lines = yield from self._run(Line, [partial(each.anew, effort) for each in searches])
            found = [pair for pair in zip(searches, lines, strict=True) if pair[1].reach]
            self.found.searched.update(search.wanted[0] for search, _ in found)
            self.found.pairs.update(frozenset(s.wanted) for s, _ in found if s.wanted[1:])
            yield from self._follow(sorted(found, key=lambda pair: -pair[1].reach)[:LEADS])

    def _try_recipes(self, civ: int) -> Plan[None]:
        """Find a civilization's best recipe. One that nears the limit is measured on new deals."""
        moves = moves_for(self.experiment.pack, civ)
        best = yield from self._best_recipe(civ, moves, range(RECIPE_GAMES))
        if best.move and best.value >= NEAR * self.found.limits[RECIPE]:
            numbers = range(RECIPE_GAMES, RECIPE_GAMES + MORE_RECIPE_GAMES)
            best = yield from self._best_recipe(civ, [best.move], numbers)
        self.found.add(best)

    def _best_recipe(self, civ: int, moves: list[int], numbers: range) -> Plan[Finding]:
        # Each game is a job, since on slow cards a few together pass the limit of a server's worker.
        jobs = [partial(play_recipe, self.experiment, civ, m, n) for m in moves for n in numbers]
        played, found = iter((yield from self._run(Played, jobs, BATCH // 2))), []
        for move in moves:
            games = sorted(islice(played, len(numbers)), key=lambda game: game.points)
            points, wins = fmean(g.points for g in games), fmean(g.win_share for g in games)
            middle = games[len(games) // 2]
            figures = (points, middle.points, len(games), wins)
            found.append(Finding(RECIPE, [civ], *figures, middle, move))
        return max(found, key=lambda each: each.value)

    def _searches(self, cards: list[int], aim: Aim, lap: int) -> Iterator[Search]:
        """Search for each card alone, and with a partner, of which the most promising come first."""
        pack, banned = self.experiment.pack, self.found.banned(aim)
        free = [card for card in self.found.cards if card not in banned]
        for card in filter(free.__contains__, cards):
            seed = seed_for(self.experiment.seed, "partners", card)
            partners = [each for each in free if each != card]
            partners.sort(key=lambda each: (-promise(pack, card, each), seed_for(seed, each)))
            for wanted in ((card,), (card, partners[lap % len(partners)])):
                has_civ = any(pack.card(each).kind == c.CIV for each in wanted)
                seed = seed_for(self.experiment.seed, aim.value, lap, wanted)
                cards_used = (wanted, banned, has_civ and lap % 3 < 2)
                yield Search(self.experiment, aim, seed, self._wonders_left, *cards_used)

    def _follow(self, leads: list[tuple[Search, Line]]) -> Plan[None]:
        jobs = [partial(s.further, line.plan, 2 * EFFORT, HEAT[s.aim]) for s, line in leads]
        lines = yield from self._run(Line, jobs)
        for (search, _), line in zip(leads, lines, strict=True):
            aim, highest = search.aim, self.found.highest.get(search.aim)
            is_known = not set(self.found.banned(aim)).isdisjoint(line.cards)
            if not is_known and (highest is None or line.reach > highest.value):
                yield from self._prove(search, line)

    def _prove(self, search: Search, line: Line) -> Plan[None]:
        def result(game: Played) -> int:
            return game.longest_turn if search.aim == Aim.TURN else game.points

        limit = self.found.limits[search.aim]
        if line.reach > limit and search.aim == Aim.SCORE:
            line = yield from self._at_its_best(search, line)
        numbers = range(MANY_GAMES if line.reach > limit else FEW_GAMES)
        jobs = [partial(play_line, search, line, number) for number in numbers]
        games = yield from self._run(Played, jobs)
        best, wins = max(games, key=result), fmean(game.win_share for game in games)
        keys = (yield from self._keys(search, line, best)) if result(best) > limit else []
        figures = (result(best), median(map(result, games)), len(games), wins)
        self.found.add(Finding(search.aim, keys, *figures, best))

    def _at_its_best(self, search: Search, line: Line) -> Plan[Line]:
        """Search on in several ways, until the line gains little, so that no card of it is missed."""
        for round_number in count():
            seeds = (seed_for(search.seed, round_number, n) for n in range(ATTEMPTS))
            searches = [replace(search, seed=seed, wanted=(), keeps_leader=False) for seed in seeds]
            heat = max(HEAT[search.aim], line.reach // 2)
            jobs = [partial(each.further, line.plan, EFFORT, heat) for each in searches]
            best = max((yield from self._run(Line, jobs)), key=lambda each: each.reach)
            line, reach = best, line.reach
            if line.reach < WORTH_GOING_ON * reach:
                break
        return line

    def _keys(self, search: Search, line: Line, best: Played) -> Plan[list[int]]:
        """Find the cards that make a line work, by planning it again without each of them."""
        enough, left = (1 - KEY_LOSS) * line.reach, dict.fromkeys(line.cards, 0)
        for attempt in range(ATTEMPTS):  # One search may fail to find a card's stand-in.
            cards = [card for card in left if left[card] <= enough]
            jobs = [partial(search.without, card, line, attempt) for card in cards]
            for card, reach in zip(cards, (yield from self._run(int, jobs)), strict=True):
                left[card] = max(left[card], reach)
        keys = sorted((card for card in left if left[card] <= enough), key=left.__getitem__)
        # If two loops stand in for each other, or many cards share the work, no loss is large.
        uses = Counter(card_of(move) for move in best.moves)
        busiest = max(left, key=lambda card: uses[card] if search.aim == Aim.TURN else -left[card])
        return keys[:MOST_KEYS] or [busiest]
