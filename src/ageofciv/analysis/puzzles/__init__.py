"""A puzzle is a turn with one clearly best plan, which greedy play misses."""
