"""Learn the two-player game from nothing by self-play, and print how often that beats `normal`.

The method is TD-Gammon's. A network learns by TD(lambda) how many points each player has yet to
gain. The agent tries each legal move in a second batch, and plays the one with the best outlook.

pip install '.[batch]' torch
python examples/train_by_self_play.py
"""

import argparse
import time

import numpy as np
import torch
from torch import nn

from ageofciv.envs import batch

OPTIONS = {"dtype": np.uint8, "skip_forced": True, "autoreset": False, "version": 2}
GAMES = 256  # between two updates of the network
TRIALS = 1024  # moves that are tried at a time
MINIBATCH = 256
LEARNING_RATE = 3e-3
TRACE = 0.7  # TD's lambda
NOISE = 0.7  # points, by which training misjudges moves in order to explore
LARGEST_COUNT = 16  # that the network tells apart
POINTS = 10  # that an output of 1 stands for


class Network(nn.Module):
    """Few numbers of an observation are set, so the first layer only adds up a vector for each."""

    def __init__(self, games):
        super().__init__()
        self.sections = games.sections
        self.widths = np.ones(games.observations.shape[1], np.uint8)
        self.sections(self.widths)["counts"][:] = LARGEST_COUNT  # a vector for each value
        self.starts = np.cumsum(self.widths, dtype=np.int32) - self.widths
        places = self.sections(np.arange(len(self.widths)))
        self.round, self.points = places["round"], places["counts"][:, 1]
        self.first = nn.EmbeddingBag(int(self.widths.sum()), 128, mode="sum")
        nn.init.normal_(self.first.weight, std=0.03)
        self.rest = nn.Sequential(nn.ReLU(), nn.Linear(128, 64), nn.ReLU(), nn.Linear(64, 6 * 2))

    def forward(self, seen):
        """Predict the final points of the observer and of the rival."""
        size = seen.shape[1]
        found = np.flatnonzero(seen != 0).astype(np.int32)
        places = found - found // size * size
        vectors = (
            self.starts.take(places) + np.minimum(seen.take(found), self.widths.take(places)) - 1
        )
        offsets = found.searchsorted(np.arange(0, seen.size, size, np.int32)).astype(np.int32)
        by_round = self.rest(self.first(torch.from_numpy(vectors), torch.from_numpy(offsets)))
        to_come = by_round.view(-1, 6, 2)[
            torch.arange(len(seen)), seen[:, self.round].argmax(axis=1)
        ]
        return torch.from_numpy(seen[:, self.points]) + POINTS * to_come


def turned(points, seats):
    """Turn pairs of points that start with these seats into pairs by seat, or back."""
    return np.where(seats[:, None] == 0, points, points[:, ::-1])


class Agent:
    def __init__(self, rng):
        self.rng, self.trials = rng, batch(TRIALS, **OPTIONS)
        self.network = Network(self.trials)

    @torch.no_grad()
    def outlooks(self, states, actions):
        """Predict each seat's final points after one action in each state."""
        trials, count = self.trials, len(actions)
        padded = np.arange(TRIALS) % count
        # The seed shuffles the unseen cards, so that trying a move does not reveal the real deck.
        trials.set_states(states[padded], seed=self.rng.integers(2**63))
        trials.step(actions[padded])
        seen, ended = trials.observations[:count], trials.terminated[:count]
        points = self.network(seen).numpy()
        points[ended] = seen[ended][:, self.network.points]
        return turned(points, trials.seats[:count])

    def choose(self, games, noise=0.0):
        """Return an action for each row, its outlook, and the outlook of the best action."""
        rows, actions = np.divmod(np.flatnonzero(games.masks), games.masks.shape[1])
        states, cuts = games.get_states(), range(0, len(rows), TRIALS)
        parts = [self.outlooks(states[rows[n : n + TRIALS]], actions[n : n + TRIALS]) for n in cuts]
        outlooks = np.concatenate(parts)
        own, rivals = turned(outlooks, games.seats[rows]).T
        firsts = rows.searchsorted(np.arange(len(games))).clip(max=len(rows) - 1)
        best = np.lexsort((rivals - own, rows))[firsts]
        errors = noise * self.rng.gumbel(size=len(rows))
        chosen = np.lexsort((rivals - own - errors, rows))[firsts]
        return actions[chosen], outlooks[chosen], outlooks[best]  # rows that have ended ignore them


def self_play(agent, games):
    """Play one game in each row. Return the observations, and the final points to learn for them."""
    games.reset()
    steps = []
    while not games.terminated.all():
        actions, chosen, best = agent.choose(games, NOISE)
        live, seats = np.flatnonzero(~games.terminated), games.seats.copy()
        seen = games.observations[live]
        games.step(actions)
        steps.append((live, seen, seats[live], chosen[live], best[live]))
    later = turned(games.observations[:, agent.network.points].astype(np.float32), games.seats)
    observations, targets = [], []
    for live, seen, seats, chosen, best in reversed(steps):
        # Only the surprise is passed back, so the cost of exploring is not learned.
        later[live] = best + TRACE * (later[live] - chosen)
        observations.append(seen)
        targets.append(turned(later[live], seats))
    return np.concatenate(observations), torch.from_numpy(np.concatenate(targets))


def train(agent, total):
    games = batch(GAMES, seed=agent.rng.integers(2**63), **OPTIONS)
    optimizer = torch.optim.Adam(agent.network.parameters(), fused=True)
    for played in range(0, total, GAMES):
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - played / total)
        seen, targets = self_play(agent, games)
        for picked in np.array_split(agent.rng.permutation(len(seen)), len(seen) // MINIBATCH):
            optimizer.zero_grad()
            nn.functional.mse_loss(agent.network(seen[picked]), targets[picked]).backward()
            optimizer.step()
        yield played + GAMES


def wins(agent, rival, count):
    """Describe the agent's share of wins, from each seat in turn, on deals that it has never seen."""
    games, shares = batch(count, seed=0, rivals=rival, **OPTIONS), np.full(count, 0.5)
    while not games.terminated.all():
        games.step(agent.choose(games)[0])
        shares += games.rewards[range(count), games.seats] / 2
    share, pull = shares.mean(), 1.96**2 / count  # Wilson's interval has a width even at 0%
    margin = (pull * share * (1 - share) + pull**2 / 4) ** 0.5
    low, high = ((share + pull / 2 + side * margin) / (1 + pull) for side in (-1, 1))
    return f"wins {share:.1%} ({low:z.1%} to {high:.1%}) of {count:,} games against {rival}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="to learn from")
    parser.add_argument("--test-games", type=int, default=4000, help="for the last line")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", help="a file for the network's weights")
    given = parser.parse_args()
    torch.manual_seed(given.seed)
    torch.set_num_threads(1)  # a network this small gains nothing from more
    torch.set_flush_denormal(True)  # Adam's averages for rare cards fade into slow numbers
    agent, start = Agent(np.random.default_rng(given.seed)), time.process_time()
    for played in train(agent, given.games):
        if played % (40 * GAMES) == 0:
            progress = wins(agent, "normal", 500)
            print(f"{played:,} games, {time.process_time() - start:.0f} s: {progress}", flush=True)
    seconds = time.process_time() - start
    if given.out:
        torch.save(agent.network.state_dict(), given.out)
    print(f"After {seconds:.0f} s, it {wins(agent, 'normal', given.test_games)} (95% interval).")


if __name__ == "__main__":
    main()
