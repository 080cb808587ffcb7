"""These files make the compiled engine. `setup.py` reads this without importing the package."""

import hashlib
from pathlib import Path

_ENGINE = Path(__file__).parent
_MODULES = (
    "constants",
    "structs",
    "locks",
    "bits",
    "card_arrays",
    "moves",
    "random_generator",
    "state",
    "holdings",
    "counts",
    "conditions",
    "sums",
    "effects",
    "gains",
    "setup",
    "dawn",
    "slots",
    "actions",
    "innovation",
    "targets",
    "decisions",
    "dead_ends",
    "placements",
    "answers",
    "exchanges",
    "last_decisions",
    "free_actions",
    "rounds",
    "turn",
    "lookahead",
    "idling",
    "prices",
    "gifts",
    "playout",
    "game_core",
)
_BOT_MODULES = (
    *("features", "network", "tree", "search"),
    *("budget", "guards", "ranking", "last_turn", "chooser"),
)
_ENV_MODULES = ("rows", "encoder", "stepper", "pointers", "crew")
_VECTORS = _ENGINE.parent / "bots" / "vectors.py"
SOURCES = [
    *(_ENGINE / f"{name}.py" for name in _MODULES),
    _ENGINE.parent / "game" / "seats.py",
    _VECTORS,
    *(_ENGINE.parent / "bots" / f"{name}.py" for name in _BOT_MODULES),
    *(_ENGINE.parent / "lab/training" / f"{name}.py" for name in ("self_play", "learner")),
    _ENGINE.parent / "lab/hunt/planner.py",
    *(_ENGINE.parent / "envs" / f"{name}.py" for name in _ENV_MODULES),
]
# Compiled, these files give way to the C structs and pointers in the .pxd beside them.
PLAIN_ONLY = (
    _ENGINE / "structs.py",
    _ENGINE / "bits.py",
    _ENGINE / "locks.py",
    _VECTORS,
    _ENGINE.parent / "envs" / "pointers.py",
)


def fingerprint() -> str:
    """Hash the sources, so that a binary that is older than they are can be noticed."""
    digest = hashlib.sha256()
    for source in SOURCES:
        for path in (source, source.with_suffix(".pxd")):
            if path.exists():
                digest.update(path.read_bytes())
    return digest.hexdigest()
