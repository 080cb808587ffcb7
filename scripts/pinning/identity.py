"""Store a player's devices, recovery code, alerts and pictures."""

import time
from pathlib import Path

from push_service import PushService

from pinning.players import Json, Player


def fill_identity(ann: Player, hanako: Player, push_service: PushService, pack: Path) -> Json:
    """Give Ann a second device, a signed-out one, a picture, and an alert that was sent."""
    code, phone, lost = ann.new_code(), Player(ann.server, "phone"), Player(ann.server, "lost")
    for device in (phone, lost):
        device.http.post("/recover", data={"code": code})
    key = lost.find('name="device" value="(.*?)"', "/me/devices")
    ann.http.post("/me/sign-out", data={"device": key})
    inbox = push_service.new_inbox()
    phone.http.post("/me/alerts", json=inbox.subscription).raise_for_status()
    pictured = ann.submit("/packs", files={"file": (pack.name, pack.read_bytes())})
    ann.host(hanako, pack=pictured, turn_seconds=86_400)
    while not inbox.messages:
        time.sleep(0.1)
    return {
        "code": code,
        "phone": phone.token,
        "signed_out": lost.token,
        "picture": ann.find(r"(own-pictures/[\w/-]+)", f"/packs/{pictured}/cards?q=Mu"),
    }
