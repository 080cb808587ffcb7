import pytest
from pinned import NUMBERS, Release


def each_of(numbers):
    return pytest.fixture(scope="module", params=numbers, ids="release-{}".format)


@each_of(NUMBERS)
def release(request):
    return Release(request.param)


@each_of(NUMBERS[1:])
def release_with_clubs(request):
    """The second release also brought devices, alerts, pictures and format 2 packs."""
    return Release(request.param)


@each_of(NUMBERS[:3])
def release_before_ladder(request):
    return Release(request.param)


@each_of(NUMBERS[3:])
def release_with_ladder(request):
    """The fourth release also brought shared deals, puzzles, seasons and matches."""
    return Release(request.param)


@pytest.fixture(scope="module")
def second_release():
    """This release was the first with trained weights."""
    return Release(2)
