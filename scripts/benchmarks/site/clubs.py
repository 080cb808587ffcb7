"""Found a club, and run it or a big one that exists."""

from benchmarks.site.visitor import Visitor, found


def tour(me: Visitor, big_club: str) -> None:
    me.get("/clubs/new")
    club = me.submit("/clubs/new", club_name="Tuesdays", name="Ann")
    club = f"/clubs/{big_club}" if big_club else club
    for name in ("Bo", "Cy"):
        Visitor(me.site).post(f"{club}/join", name=name)
    me.get("/clubs", f"{club}/settings", f"{club}/season", f"{club}/claim")
    me.post(f"{club}/settings", club_name="Fridays", open="on")
    me.post(f"{club}/rounds", number=found(r'name="number" value="(\d+)"', me.get(club)))
    me.post(f"{club}/season", number=1, length=2)
    me.post(f"{club}/season/end", number=1)
    holder = found('"holder" value="(.*?)"', me.get(club))
    link = me.post(f"{club}/members/1/reissue", nonce="1", holder=holder)
    Visitor(me.site).post(f"{club}/claim", secret=found(r"claim#([\w-]+)", link))
    me.post(f"{club}/members/2/status", status="sitting_out")
    me.post(f"{club}/members/1/organiser")
