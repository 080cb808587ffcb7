"""Collect garbage without stopping every table for long.

Reference counts free nearly everything, and most cycles are left by requests and die young. Looking
at all objects takes half a second on a full server, so that waits for growth that visitors do not
explain, or for packs that have left their cache and are still in memory.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Sized

from ageofciv.cards.pack import uncached_bytes
from ageofciv.workers import return_freed_memory

YOUNG_SECONDS = 0.5
FULL_SECONDS = 600
LOOSE_PACK_BYTES = 15_000_000
BLOCKS_PER_CONNECTION = 1000  # a page's socket and its share of a table take about 700


async def collect_garbage(connections: Sized) -> None:
    return_freed_memory()
    gc.disable()  # Python's own schedule starts full collections again and again
    gc.freeze()
    while True:
        gc.collect()
        size, connected, since = sys.getallocatedblocks(), len(connections), time.monotonic()
        in_use = uncached_bytes()  # these are no garbage, since they have just been looked at
        while uncached_bytes() < in_use + LOOSE_PACK_BYTES and not is_collection_due(
            size, sys.getallocatedblocks(), time.monotonic() - since, len(connections) - connected
        ):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
            in_use = min(in_use, uncached_bytes())


def is_collection_due(size_before: int, size: int, seconds: float, arrivals: int) -> bool:
    """Tell whether a full collection is due.

    With PYTHONMALLOC=malloc, Python counts no blocks, and both sizes are 0.
    """
    size = max(size - max(arrivals, 0) * BLOCKS_PER_CONNECTION, 0)
    if seconds < FULL_SECONDS:
        return size > 2 * size_before
    return size >= 1.1 * size_before
