"""`scripts/compare.py`, with this checkout on both sides."""

import re
import subprocess
import sys

import compare


def printed(what):
    command = [sys.executable, compare.__file__, what, sys.executable]
    return subprocess.check_output([*command, "--count=1", "--seconds=0.001"], encoding="utf-8")


def test_it_times_both_engines():
    figures = re.findall(r"[1-9][\d,]* moves a second, \d+% of [1-9]", printed("speed"))
    assert len(figures) == 2


def test_it_plays_a_deal_from_both_seats():
    assert re.match(r"This checkout wins (0|25|50|75|100)\.0%", printed("play"))
