"""The worker processes of the lab and the server."""

import subprocess
import sys

DIES_WITH_JOBS_WAITING = """
import os
from ageofciv.workers import process_pool

with process_pool(1) as pool:
    pool.submit(os._exit, 1)
    too_big_for_a_pipe = pool.submit(len, bytes(2**22))
    print(type(too_big_for_a_pipe.exception()).__name__)
"""


def test_a_program_ends_though_a_job_was_on_its_way_to_a_dead_worker():
    command = [sys.executable, "-c", DIES_WITH_JOBS_WAITING]
    assert subprocess.check_output(command, text=True, timeout=60) == "TerminatedWorkerError\n"
