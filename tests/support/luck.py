"""Deals, bots and seatings that a test leaves unseeded are the same in every run of that test.

They follow from the test's name, here and in its servers. `TEST_LUCK=1`, `2` and so on give others.
"""

import multiprocessing
import os
import random
import zlib


class Luck:
    """Stands in for the product's sources of chance. Ids and secrets stay unpredictable."""

    def __init__(self):
        self._seed = multiprocessing.RawValue("L")  # shared with the servers, which outlast a test
        self._seeded_with, self._generator = None, None

    def begin(self, test_name):
        self._seed.value = zlib.crc32((test_name + os.environ.get("TEST_LUCK", "")).encode())

    def generator(self):
        if self._seeded_with != (seed := self._seed.value):
            self._seeded_with, self._generator = seed, random.Random(seed)
        return self._generator

    def randbits(self, count):
        return self.generator().getrandbits(count)

    def choice(self, options):
        return self.generator().choice(options)

    def __getstate__(self):
        return vars(self) | {"_seeded_with": None}  # a server's numbers start from the beginning

    @property
    def patches(self):
        return {
            "secrets.randbits": self.randbits,
            "secrets.choice": self.choice,
            "ageofciv.server.clubs.model.rounds.Random": self.generator,
        }


LUCK = Luck()
