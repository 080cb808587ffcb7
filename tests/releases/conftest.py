import json
import lzma

import pytest
from packs import FIXTURES


class Release:
    """The files that `scripts/pin_release.py` kept of one release."""

    def __init__(self, folder):
        self.folder = folder

    def bytes(self, name):
        raw = (self.folder / name).read_bytes()
        return lzma.decompress(raw) if name.endswith(".xz") else raw

    def json(self, name):
        return json.loads(self.bytes(name))


@pytest.fixture(scope="module", params=sorted(each.name for each in FIXTURES.glob("release-*")))
def release(request):
    return Release(FIXTURES / request.param)


@pytest.fixture(scope="module")
def second_release():
    """This release was the first with clubs, devices, alerts, pictures, format 2 packs and trained weights."""
    return Release(FIXTURES / "release-2")
