"""Any plan resumes from its journal, and plays nothing twice."""

from typing import NamedTuple

import pytest

from ageofciv.cli.progress import carry_out
from ageofciv.lab.journal import Journal
from ageofciv.lab.parallel import workers_on
from ageofciv.lab.plans import Games, results_of


class Square(NamedTuple):
    value: int


def carried_out(path, stop_at=None):
    """Carry out a plan whose second round depends on its first, and list the games played."""
    played = []

    def play(numbers):
        for number in numbers:
            if len(played) == stop_at:
                raise KeyboardInterrupt
            played.append(number)
            yield Square(number * number)

    def plan():
        first = yield from results_of(Games("first", play, range(3), Square))
        yield Games("none", play, range(0), Square)
        return (yield from results_of(Games("second", play, range(first[-1].value), Square)))

    with workers_on(1) as workers:
        return carry_out(plan(), Journal(path, {"seed": 1}), workers), played


def test_an_interrupted_plan_plays_only_what_is_left(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        carried_out(tmp_path / "run", stop_at=5)
    result, played = carried_out(tmp_path / "run")
    assert ([each.value for each in result], played) == ([0, 1, 4, 9], [2, 3])
    assert carried_out(tmp_path / "run") == (result, [])


@pytest.mark.parametrize("damage", [b'["second",2,[', b'["second",2,["four"]]', b"\xff", b""])
def test_a_damaged_result_is_played_again(tmp_path, damage):
    result, _ = carried_out(path := tmp_path / "run")
    path.write_bytes(path.read_bytes().replace(b'["second",2,[4]]', damage))
    assert carried_out(path) == (result, [2, 3])
    assert carried_out(path) == (result, [])
