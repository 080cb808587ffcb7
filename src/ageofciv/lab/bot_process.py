"""Run a user's bot in its own process, as `python -m ageofciv.lab.bot_process module:name`.

Requests come pickled on standard input, and each answer is a line of JSON.
"""

import importlib
import inspect
import json
import os
import pickle
import queue
import random
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import IO, Any

from ageofciv.game.game import Game

Chooser = Callable[[Game], object]
LONGEST_ANSWER = 500


def find(name: str) -> Any:
    module, _, path = name.partition(":")
    found = reduce(getattr, path.split("."), importlib.import_module(module))
    if not hasattr(found, "choose") and (inspect.isclass(found) or not callable(found)):
        raise TypeError(f"{path} is not a function, and has no choose(game)")
    return found


def chooser_for(found: Any, seed: int) -> Chooser:
    """Make a chooser from a bot, a class or function that makes one, or a function of the game."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)
    if inspect.isclass(found) or not hasattr(found, "choose"):
        wanted = inspect.signature(found).parameters
        needs_game = any(
            name != "seed" and each.default is each.empty and each.kind < each.VAR_POSITIONAL
            for name, each in wanted.items()
        )
        if needs_game and not inspect.isclass(found):
            return lambda game: found(game)
        found = found(seed=seed) if "seed" in wanted else found()
    return lambda game: found.choose(game)


def describe(error: BaseException) -> str:
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename not in (__file__, importlib.__file__) and frame.filename[0] != "<"
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}"[:LONGEST_ANSWER] + place


def listen(source: IO[bytes], requests: "queue.SimpleQueue[Any]") -> None:
    """Queue the arena's requests. In its own thread, this ends the process even if the bot hangs."""
    try:
        while True:
            requests.put(pickle.load(source))
    finally:
        os._exit(0)


def serve(name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The arena handles Ctrl+C.
    # What the bot prints goes to standard error, and it reads nothing.
    source, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=listen, args=(source, requests), daemon=True).start()
    try:
        found = find(name)
    except BaseException as error:
        print(json.dumps({"error": describe(error)}), file=answers)
        return
    print("{}", file=answers)
    choose: Chooser = found
    while True:
        request, answer = requests.get(), {}
        try:
            if isinstance(request, Game):
                answer["move"] = str(choose(request))[:LONGEST_ANSWER]
            else:  # The request is the seed of a new game.
                choose = chooser_for(found, request)
        except BaseException as error:
            answer["error"] = describe(error)
        print(json.dumps(answer), file=answers)


if __name__ == "__main__":
    serve(sys.argv[1])
