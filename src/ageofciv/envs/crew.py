"""A crew shares a batch's rows out among threads. It is compiled with the engine.

A step is so short that a thread pool's hand-overs of the GIL would take much of it. So helpers
wait and work without the GIL, and the calling thread does whatever they do not get to.
"""

from typing import Final

from ageofciv.engine.constants import COMPILED
from ageofciv.engine.locks import Lock, acquire_lock, free_lock, new_lock, release_lock, without_gil
from ageofciv.envs.stepper import Stepper

SPINS: Final = 1000  # tries at a lock before sleeping, since waking takes longer than a block


def wait_briefly_for(lock: Lock) -> None:
    for _ in range(SPINS if COMPILED else 0):
        if acquire_lock(lock, False):
            return
    acquire_lock(lock, True)


class Share:
    """These are the rows that no thread has taken yet."""

    def __init__(self, block: int) -> None:
        self.block, self.first, self.end = block, 0, 0
        self.lock = new_lock()

    def __dealloc__(self) -> None:
        free_lock(self.lock)

    def offer(self, rows: int) -> None:
        wait_briefly_for(self.lock)
        self.first, self.end = 0, rows
        release_lock(self.lock)

    def do_block(self, stepper: Stepper, is_from_end: bool) -> bool:
        """Do some rows, if any are left. A thread keeps to one end, which its cache still holds."""
        wait_briefly_for(self.lock)
        size = min(self.block, self.end - self.first)
        if is_from_end:
            first = self.end = self.end - size
        else:
            first, self.first = self.first, self.first + size
        release_lock(self.lock)
        stepper.obey_rows(first, first + size)
        return size > 0


class Helper:
    def __init__(self, share: Share, stepper: Stepper) -> None:
        self.share, self.stepper, self.is_dismissed = share, stepper, False
        self.call, self.report = new_lock(), new_lock()  # each is released as a signal
        acquire_lock(self.call, True)
        acquire_lock(self.report, True)

    def __dealloc__(self) -> None:
        free_lock(self.call)
        free_lock(self.report)

    def serve(self) -> None:
        """Run in a thread of its own, until `dismiss`."""
        with without_gil:
            while acquire_lock(self.call, True) and not self.is_dismissed:
                try:
                    while self.share.do_block(self.stepper, True):
                        pass
                finally:
                    release_lock(self.report)

    def dismiss(self) -> None:
        self.is_dismissed = True
        release_lock(self.call)

    def wait(self) -> None:
        """Take back a call that it has not heard, as in a forked process, or else await its report."""
        if not acquire_lock(self.call, False):
            with without_gil:
                wait_briefly_for(self.report)


class Crew:
    def __init__(self, steppers: list[Stepper], block: int, stretch: int) -> None:
        """A thread takes `block` rows at a time. Python sees signals after each `stretch` of blocks."""
        self.share, self.stepper, self.stretch = Share(block), steppers[0], stretch
        self.helpers = [Helper(self.share, each) for each in steppers[1:]]
        self.called = 0

    def start(self) -> None:
        self.stop()  # in case a second interrupt cut the last one short
        self.share.offer(self.stepper.row_count)
        for helper in self.helpers:
            release_lock(helper.call)
            self.called += 1

    def work(self) -> bool:
        """Do a stretch of the rows, and return whether any are left."""
        blocks = 0
        with without_gil:
            while blocks < self.stretch and self.share.do_block(self.stepper, False):
                blocks += 1
        return blocks == self.stretch

    def stop(self) -> bool:
        """Drop any rows that are left, wait for the helpers, and return whether any row waits."""
        self.share.offer(0)
        has_waiting, self.stepper.has_waiting = self.stepper.has_waiting, False
        while self.called:
            self.called -= 1
            helper = self.helpers[self.called]
            helper.wait()
            has_waiting |= helper.stepper.has_waiting
            helper.stepper.has_waiting = False
        return has_waiting
