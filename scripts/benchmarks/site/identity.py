"""Link devices, subscribe to alerts, download and delete a player, and fetch what browsers do unasked."""

from push_service import PushService

from benchmarks.site.visitor import Visitor, found

ICONS = ("favicon.ico", *(f"apple-touch-icon{end}.png" for end in ("", "-120x120", "-precomposed")))


def tour(me: Visitor, push: PushService) -> None:
    me.fetch(
        "/healthz", "/metrics", "/manifest.json", "/notifier.js", *(f"/{each}" for each in ICONS)
    )
    me.fetch("/static/js/site.js", "/static/reports/report.css")
    me.get("/me/devices", "/me/link", "/link", "/me/code", "/home-screen", "/recover")
    me.fetch("/me/alerts")
    phone, laptop = Visitor(me.site), Visitor(me.site)
    phone.post("/link", secret=found(r"link#([\w-]+)", me.post("/me/link")))
    code = found('id="recovery-code" value="(.*?)"', me.post("/me/code", nonce="1"))
    laptop.post("/recover", code=code)
    phone.send("POST", "/me/alerts", json=push.new_inbox().subscription)
    phone.send("DELETE", "/me/alerts")
    me.post("/me/sign-out", device=found('name="device" value="(.*?)"', laptop.get("/me/devices")))
    # These two must touch each game of their player, so an ordinary player does them.
    leaver = Visitor(me.site)
    for _ in range(10):
        leaver.call(f"/tables/{leaver.host('easy')}/resign")
    leaver.get("/me/data", "/me/delete")
    leaver.post("/me/delete", is_sure="true")
