"""Set tables with friends, play at them, and look back at a game."""

from benchmarks.engine import BOTH
from benchmarks.site.visitor import API, Visitor, found, id_in, where


def gather(me: Visitor, friend: Visitor) -> None:
    me.get("/", "/friends", "/lobby", "/new")
    me.fetch(f"{API}/lobby", f"{API}/openapi.json")
    me.call("/players")
    me.post(me.submit("/new", players=2, seat1="open", name0="Ann") + "/delete")
    me.send("DELETE", f"{API}/tables/{me.host('open')}")
    table = me.host(friend, "open", "open", is_public=True)
    page, api = f"/games/{table}", f"/tables/{table}"
    me.get(f"{page}/terms", f"{page}/qr.svg")
    me.post(f"{page}/terms", clock=300)
    me.call(f"{api}/seats/2/bot", bot="easy")
    me.call(f"{api}/seats/2/remove")
    me.call(f"{api}/start")
    secret = me.call(f"{api}/seats/1/reissue")["url"].partition("#")[2]
    friend = Visitor(me.site)
    friend.get(f"{page}/claim")
    friend.post(f"{page}/claim", secret=secret)
    friend.call(f"{api}/chat", text="Good luck")
    me.call(f"{api}/seats/1/mute")
    for action in ("leave", "return", "resign"):
        friend.call(f"{api}/{action}")
    me.call(f"{api}/resign")


def take_a_turn(me: Visitor) -> None:
    table = me.host("me", "me", "me", expansions=BOTH)
    page, api = f"/games/{table}", f"{API}/tables/{table}"
    while "end" not in (state := me.state(table))["legal_moves"] or len(state["legal_moves"]) < 3:
        me.send(
            "POST",
            f"{page}/moves",
            json={"move": state["legal_moves"][0], "version": state["version"]},
        )
    move = next(each for each in state["legal_moves"] if each.startswith("place"))
    for root in (page, api):
        me.send("POST", f"{root}/moves", json={"move": move, "version": me.state(table)["version"]})
        me.send("POST", f"{root}/undo", json={"version": me.state(table)["version"]})
        me.listen(f"{root}/live")
    me.fetch("/" + found('data-faces="[./]*(.*?)"', me.get(page)), f"{api}/pack")
    me.fetch(f"{page}/update", f"{page}/next", f"{page}/refusals")
    me.send("POST", f"{page}/pace", json={"pace": "instant"})
    table = me.host("easy", "easy", "easy", expansions=BOTH)
    me.fetch(f"/games/{table}/try-out?move={me.state(table)['legal_moves'][0]}")
    me.fetch(f"/games/{table}/hint")


def look_back(me: Visitor, *friends: Visitor) -> None:
    me.play_out(table := me.host(*friends, expansions=BOTH), *friends)
    page = f"/games/{table}"
    me.get(f"{page}/replay", f"{page}/review")
    me.fetch(f"{page}/rating", f"{page}/record", f"{page}/replay/40")
    me.until_done("a whole review, of four players", f"{page}/review/progress")
    me.fetch(f"{page}/replay/0/better")
    me.post(me.submit(f"{page}/play-on", at=40, seat=0, level="easy") + "/delete")
    me.post(f"{page}/again")
    friends[0].call(f"/tables/{table}/rematch")
    friends[1].post(f"{page}/decline")
    me.get("/records", "/games", "/me")
    me.fetch(f"{API}/me", f"{API}/me/tables")
    record = me.fetch(f"{API}/tables/{table}/record").content
    me.state(id_in(where(me.send("POST", "/records", files={"file": ("game.json", record)}))))


def tour(me: Visitor) -> None:
    friends = [Visitor(me.site) for _ in range(3)]
    gather(me, friends[0])
    take_a_turn(me)
    look_back(me, *friends)
