"""Shorten a list of steps by counting what repeats."""

from collections.abc import Sequence

from ageofciv.text.language import Language

MAX_GROUP = 4  # A move and the decisions that follow it repeat together.


def counted(steps: Sequence[str], language: Language) -> list[str]:
    """Replace each run of one step, or of one group of steps, with it and its count."""
    texts, at = [], 0
    while at < len(steps):
        runs = [(size, _repeats(steps, at, size)) for size in range(1, MAX_GROUP + 1)]
        size, n = max(runs, key=lambda run: run[0] * run[1] * (run[1] > 1))
        group = language.listed(steps[at : at + size])
        if size > 1:
            texts.append(language.say("({steps}) ×{n}", steps=group, n=n))
        else:
            texts.append(language.say("{step} ×{n}", step=group, n=n) if n > 1 else group)
        at += size * n
    return texts


def _repeats(steps: Sequence[str], at: int, size: int) -> int:
    n = 1
    while steps[at + n * size : at + (n + 1) * size] == steps[at : at + size]:
        n += 1
    return n
