"""Measure the shape of a game and the opening picks on the built-in cards, for every kind of table.

A balance run spreads its games over all the cards. This plays only the two kinds that the manual's
table needs, so that each opening has enough games to tell.
"""

import argparse
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from itertools import product

from ageofciv import load_pack
from ageofciv.game.setup import EXPANSIONS
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import CARD_TOLERANCE, Aggregator, Findings
from ageofciv.lab.balance.outcomes import Outcome
from ageofciv.lab.balance.trials import CIV, FREE, survey_games, survey_trial
from ageofciv.workers import cores, process_pool

TABLES = list(product((2, 3, 4), ((), tuple(EXPANSIONS))))


def values(findings: Findings, topic: str) -> dict[str, float]:
    return {subject: each.value for subject, each in findings.measures[topic].items()}


def share(topic: str, subject: str) -> Callable[[Findings], float | None]:
    return lambda found: values(found, topic).get(subject)


SHARES = {
    "winners who hold the commonest technology": lambda f: max(values(f, "winner_techs").values()),
    "players who hold the rarest technology": lambda f: min(values(f, "player_techs").values()),
    **{
        f"wins whose largest source is {source}": share("largest", f"by_{source}")
        for source in ("wonders", "arms", "technology", "culture")
    },
    "players with room for a civilization in round 4": lambda f: 1 - values(f, "forced")["4"],
    "wonders gone by the end of round 4": share("gone", "4"),
    "wonders gone by the end of the game": share("gone", "6"),
    "players who finish with 8 coins or more": share("unspent", "6"),
    "games in which the least seen civilization leads, once taken": lambda f: min(
        values(f, "leads").values()
    ),
    "players who buy a special technology": share("tiles", "bought"),
    "the leader after round 3 wins": share("leader", "wins"),
}


def play(experiment: Experiment, kind: str, number: int) -> Outcome:
    trial = survey_trial(experiment.pack, experiment.players, experiment.seed, kind, number)
    return experiment.play_trial(number, trial)


def findings_of(pool: Executor, experiment: Experiment, kind: str, games: int) -> Findings:
    aggregator = Aggregator(experiment)
    for outcome in pool.map(partial(play, experiment, kind), range(games), chunksize=200):
        aggregator.add(outcome)
    return aggregator.findings()


def column(pool: Executor, given: argparse.Namespace, table: tuple) -> dict[str, str]:
    pack, (players, expansions) = load_pack(), table
    experiment = partial(Experiment, pack, players, expansions, seed=given.seed)
    free = findings_of(pool, experiment(bot="hard@10"), FREE, given.games)
    games = given.openings * len(survey_games(pack, players, CIV))
    opened = findings_of(pool, experiment(bot="hard@3"), CIV, games)
    gaps = {civ: wins - 1 / players for civ, wins in values(opened, "effect").items()}
    worst = max(gaps, key=lambda civ: abs(gaps[civ]))
    shares = {label: measure(free) for label, measure in SHARES.items()}
    return {
        "Players": f"{players}{', expansions' if expansions else ''}",
        "a winner's points": f"{free.winning_points:.0f}",
        **{label: "" if each is None else f"{each:.0%}" for label, each in shares.items()},
        "opening picks more than 10 from the average": str(
            sum(abs(gap) > CARD_TOLERANCE for gap in gaps.values())
        ),
        "the largest such gap": f"{100 * gaps[worst]:+.0f}, {pack.find(worst).name.en}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1500, help="free ones, for each table")
    parser.add_argument("--openings", type=int, default=800, help="games for each civilization")
    parser.add_argument("--seed", type=int, default=0, help="of the deals and the bots")
    given = parser.parse_args()
    with process_pool(cores()) as pool:
        columns = [column(pool, given, table) for table in TABLES]
    for label in columns[0]:
        print(f"| {label} |", *(f"{each[label]} |" for each in columns))


if __name__ == "__main__":
    main()
