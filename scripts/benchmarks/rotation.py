"""Subjects take turns in rotation, so that all meet the same noise.

Each has a process of its own, which may be another checkout's, on as many cores as it has threads.
"""

import contextlib
import importlib
import json
import os
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.run import OURS, Checkout, Run

Rates = dict[str, float]  # by what is done so many times a second
Turn = Callable[[float], Rates]  # takes about so many seconds


class Subject(NamedTuple):
    name: str
    prepare: Callable[..., Turn]
    arguments: dict[str, Any]
    case: str = ""
    checkout: Checkout = OURS


def of_each_pack(
    run: Run, name: str, prepare: Callable[..., Turn], **arguments: Any
) -> list[Subject]:
    return [
        Subject(name, prepare, {"pack": pack, **arguments}, case, checkout)
        for case, pack in run.packs.items()
        for checkout in run.checkouts
    ]


class Worker(subprocess.Popen[str]):
    def __init__(self, subject: Subject) -> None:
        job = subject.prepare.__module__, subject.prepare.__name__, json.dumps(subject.arguments)
        job += (sysconfig.get_path("platlib"),)
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
        command, pipe = [subject.checkout.python, "-m", __name__, *job], subprocess.PIPE
        super().__init__(command, stdin=pipe, stdout=pipe, env=environment, text=True)

    def answer(self) -> Any:
        return json.loads(self.stdout.readline())

    def turn(self, seconds: float) -> Rates:
        print(seconds, file=self.stdin, flush=True)
        return self.answer()


def rotate(run: Run, subjects: Iterable[Subject]) -> None:
    with contextlib.ExitStack() as stack:
        ready: list[tuple[Subject, Worker, list[Rates]]] = []
        for subject in filter(lambda each: run.wants(each.name), subjects):
            worker = stack.enter_context(Worker(subject))
            if refusal := worker.answer():
                whose = subject.checkout.name or "This checkout"
                print(f"{whose} cannot run {subject.name}: {refusal:.100}", file=sys.stderr)
            else:
                ready.append((subject, worker, []))
        for _ in range(run.given.turns):
            for _subject, worker, turns in ready:
                turns.append(worker.turn(run.given.seconds))
    for (name, _, _, case, checkout), _worker, turns in ready:
        for done in turns[0]:
            run.add(name, case, (each[done] for each in turns), f"{done}/s", checkout.name)


def serve(module: str, function: str, arguments: dict[str, Any]) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-arguments.get("threads", 1) :])
    try:
        turn = getattr(importlib.import_module(module), function)(**arguments)
    except (ImportError, TypeError, ValueError) as error:  # An older checkout may lack a feature.
        print(json.dumps(repr(error)))
        return
    print(json.dumps(""), flush=True)
    for seconds in sys.stdin:
        print(json.dumps(turn(float(seconds))), flush=True)


if __name__ == "__main__":
    sys.path.append(sys.argv[4])  # The other checkout may lack NumPy and the like.
    serve(sys.argv[1], sys.argv[2], json.loads(sys.argv[3]))
