"""Which addresses alerts may go to. Nothing here opens a connection."""

import pytest

from ageofciv.server.alerts.model.subscriptions import check_endpoint
from ageofciv.server.errors import Refused

LISTED = ["https://push.example.org:8443"]


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a1:B-2_c",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA=",
        "https://web.push.apple.com/QAb",
        "https://wns2-sg2p.notify.windows.com/w/?token=BQ%2bx",
        "https://push.example.org:8443/a",
    ],
)
def test_the_browsers_services_and_listed_ones_are_allowed_but_not_their_look_alikes(endpoint):
    check_endpoint(endpoint, LISTED)
    host = endpoint.split("/")[2]
    for disguise in (
        f"http://{host}/a",
        f"https://{host}.example.net/a",
        f"https://{host}@example.net/a",
        f"https://example.net\\@{host}/a",
        f"https://example.net/{host}/a",
        f"https://example.net#.{host}/a",
        f"https://{host}:1/a",
        f"https://{host}/a\r\nHost: example.net",
        f"https://{host}/a\n",
        f"https://{host}/{'a' * 2001}",
    ):
        with pytest.raises(Refused):
            check_endpoint(disguise, LISTED)


@pytest.mark.parametrize(
    "host", ["localhost", "127.0.0.1", "[::1]", "xpush.apple.com", "push.example.org"]
)
def test_any_other_host_is_refused(host):
    with pytest.raises(Refused):
        check_endpoint(f"https://{host}/a", LISTED)
