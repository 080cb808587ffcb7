import subprocess
import sys

import pytest

from ageofciv.web.garbage import is_collection_due

# In a process of its own, since the collector changes the interpreter's settings for good.
CROWD_ARRIVES = """
import asyncio, gc, sys, weakref
from ageofciv.web import garbage

class Cycle:
    def __init__(self):
        self.me = self

async def run():
    garbage.YOUNG_SECONDS, connections = 0.01, []
    collector = asyncio.create_task(garbage.collect_garbage(connections))
    await asyncio.sleep(0.05)
    old = Cycle()
    await asyncio.sleep(0.05)
    old, young = weakref.ref(old), weakref.ref(Cycle())
    connections += [[object() for _ in range(700)] for _ in range(sys.getallocatedblocks() // 300)]
    await asyncio.sleep(0.05)
    assert not young() and old()
    unexplained = [object() for _ in range(sys.getallocatedblocks())]
    await asyncio.sleep(0.05)
    assert not old()

asyncio.run(run())
"""


def test_young_cycles_go_at_once_and_old_ones_when_visitors_do_not_explain_the_growth():
    subprocess.run([sys.executable, "-c", CROWD_ARRIVES], check=True)


@pytest.mark.parametrize(
    ("before", "now", "seconds", "arrivals", "is_due"),
    [
        (100, 150, 10, 0, False),
        (100, 201, 10, 0, True),
        (100, 105, 601, 0, False),
        (100, 115, 601, 0, True),
        (500_000, 2_000_000, 601, 2000, False),
        (2_000_000, 2_000_000, 601, -2000, False),
        (0, 0, 0, 0, False),
        (0, 0, 601, 5, True),
    ],
)
def test_a_full_collection_is_seldom_due_even_where_python_counts_no_blocks(
    before, now, seconds, arrivals, is_due
):
    assert is_collection_due(before, now, seconds, arrivals) is is_due
