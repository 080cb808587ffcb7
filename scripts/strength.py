"""Plot how `hard` gains from time: `uv run --group dev --group benchmarks python scripts/strength.py`."""

import argparse
from pathlib import Path

import matplotlib.pyplot as plt

from ageofciv import load_pack
from ageofciv.lab.arena import Match, standings
from ageofciv.workers import cores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seconds", type=float, nargs="+", default=[0.001, 0.004, 0.016, 0.064, 0.25]
    )
    parser.add_argument("--rival", default="hard@30")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--out", type=Path, default=Path("strength.svg"))
    given = parser.parse_args()
    shares, errors = [], []
    for seconds in given.seconds:
        match = Match((f"hard@{seconds}s", given.rival), given.seed, load_pack())
        row, rival = standings(match.bots, match.results(given.games, cores()))
        low, high = (100 * bound for bound in row.interval)
        shares.append(100 * row.win_share)
        errors.append((shares[-1] - low, high - shares[-1]))
        points = f"{row.mean_points:.1f} to {rival.mean_points:.1f} points"
        print(f"{seconds} s: {shares[-1]:.1f}% ({low:.1f} to {high:.1f}), {points}", flush=True)

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "", "font.family": "sans-serif"}
    _, axes = plt.subplots(figsize=(6.4, 3.4), layout="constrained")
    axes.errorbar(given.seconds, shares, list(zip(*errors, strict=True)), fmt="o-", capsize=4)
    axes.set(xscale="log", xlabel="Seconds a turn", ylabel=f"Wins against {given.rival}, %")
    axes.set_title(f"hard: {given.games} two-player games a point, 95% intervals")
    axes.set_xticks(given.seconds, [f"{seconds:g}" for seconds in given.seconds])
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    plt.savefig(given.out, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
