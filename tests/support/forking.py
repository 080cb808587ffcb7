"""Commands forked from a process that has imported the server, which saves each of them 2 s."""

import multiprocessing
import multiprocessing.forkserver
import os
import sys
from unittest import mock

from ageofciv.cli import main

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["warm_server"])


class Forked:
    """As much of `subprocess.Popen` as a server needs. `patches` are values by dotted name."""

    def __init__(self, arguments, folder, patches):
        # Only a variable tells the process that forks where to find `warm_server`.
        with mock.patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path)):
            multiprocessing.forkserver.ensure_running()
        reader, writer = FORKS.Pipe(duplex=False)
        given = (arguments, folder, patches, dict(os.environ), writer)
        process = FORKS.Process(target=_run, args=given)
        with reader, writer:
            process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()))
        self.pid, self.poll, self.wait = process.pid, lambda: process.exitcode, process.join
        self.kill, self.terminate = process.kill, process.terminate


def _run(arguments, folder, patches, environment, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.stdout = os.fdopen(os.dup(output.fileno()), "w")
    for name, value in patches.items():
        mock.patch(name, value).start()
    sys.argv[1:] = arguments
    main()
