"""Run the bots of an arena: ours in this process, and users' in processes that can be stopped."""

import contextlib
import json
import pickle
import queue
import re
import subprocess
import sys
import threading
from typing import IO

from ageofciv import engine
from ageofciv.bots import named_bot
from ageofciv.bots.weights import Weights
from ageofciv.cards.faults import quote
from ageofciv.game.game import Game, with_deck_resampled

LOADING_SECONDS = 60.0
_USERS_BOT = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")


class Forfeit(Exception):
    """A bot crashed, hung or played illegally."""


class LocalBot:
    def __init__(self, name: str, weights: Weights | None) -> None:
        self._name, self._weights = name, weights
        self.begin(0)

    def begin(self, seed: int) -> None:
        self._bot = named_bot(self._name, seed, self._weights)

    def choose(self, game: Game) -> str:
        return self._bot.choose(game)

    def close(self) -> None:
        pass


class SubprocessBot:
    """A user's bot, named as `module:name`.

    It raises `ValueError` if it cannot be loaded, and `Forfeit` for any later fault.
    """

    def __init__(self, name: str, move_seconds: float) -> None:
        if not _USERS_BOT.fullmatch(name):
            raise ValueError(f"{quote(name)} is not a bot; write module:name, as in my_bots:Greedy")
        self._name, self._move_seconds = name, move_seconds
        self._start()

    def _start(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-m", "ageofciv.lab.bot_process", self._name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        pipe = (self._process.stdout, self._answers)
        threading.Thread(target=_relay, args=pipe, daemon=True).start()
        try:
            self._answer(LOADING_SECONDS)
        except Forfeit as fault:
            self.close()
            raise ValueError(f"Cannot load the bot {self._name}: it {fault}") from None

    def begin(self, seed: int) -> None:
        if self._process.poll() is not None:
            self.close()
            self._start()
        self._shuffles = engine.RandomGenerator(~seed)
        self._ask(seed, max(self._move_seconds, LOADING_SECONDS))

    def choose(self, game: Game) -> str:
        return self._ask(with_deck_resampled(game, self._shuffles), self._move_seconds)["move"]

    def _ask(self, request: object, seconds: float) -> dict[str, str]:
        with contextlib.suppress(OSError):  # If the process has died, reading its answer says so.
            if pipe := self._process.stdin:
                pickle.dump(request, pipe)
                pipe.flush()
        return self._answer(seconds)

    def _answer(self, seconds: float) -> dict[str, str]:
        try:
            line = self._answers.get(timeout=seconds)
        except queue.Empty:
            self.close()
            raise Forfeit(f"gave no answer in {seconds:g} s") from None
        if not line:
            self.close()
            raise Forfeit("ended its process")
        answer: dict[str, str] = json.loads(line)
        if "error" in answer:
            raise Forfeit(f"raised {answer['error']}")
        return answer

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            if self._process.stdin:
                self._process.stdin.close()


def _relay(pipe: IO[bytes], answers: "queue.SimpleQueue[bytes]") -> None:
    with pipe:
        for line in pipe:
            answers.put(line)
    answers.put(b"")


def is_users_bot(name: str) -> bool:
    return ":" in name


def entrant(
    name: str, move_seconds: float, weights: Weights | None = None
) -> LocalBot | SubprocessBot:
    return SubprocessBot(name, move_seconds) if is_users_bot(name) else LocalBot(name, weights)
