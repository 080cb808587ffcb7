import pytest

from ageofciv.server.alerts.model.push_contact import NOBODY, default_contact, parse_contact


@pytest.mark.parametrize(
    "origin",
    [
        "",
        "http://games.example.org",
        "https://localhost:8443",
        "https://192.168.1.20",
        "https://[::1]",
        "https://nas",
        "https://nas.local",
        "https://nas.home.arpa",
    ],
)
def test_an_address_that_apple_would_refuse_is_not_the_contact(origin):
    assert default_contact(origin) == NOBODY


def test_a_public_address_is_a_contact():
    assert default_contact("https://games.example.org") == "https://games.example.org"
    assert parse_contact(NOBODY) == NOBODY
    assert parse_contact("Ann+civ@example.org") == "mailto:Ann+civ@example.org"
    assert parse_contact("HTTPS://example.org/About") == "https://example.org/About"
