"""Trying a card from the editor, and playing with a pack's own cards."""

import re

from servers import Client
from steady import steady_bot

OWN = b"""format = 2
id = "own"
name = "Own"
extends = "first-edition"
civ = [{ id = "mu", name = "Mu", workers = 2 }]
event = [{ id = "comet", name = "Comet" }]
"""


def try_card(client, key, card):
    client.id = client.http.post(f"/packs/{key}/try?card={card}").headers["location"].split("/")[-1]
    return client.id


def test_a_trial_replaces_the_last_and_is_in_no_list_or_record(any_server):
    client, other = Client(any_server), Client(any_server)
    key, theirs = client.upload(OWN), try_card(other, other.upload(OWN), "mu")
    ordinary, first = client.start().id, try_card(client, key, "comet")
    assert client.table.game.round == 4
    second = try_card(client, key, "mu")
    answers = [client.http.get(f"/games/{each}") for each in (first, second, ordinary, theirs)]
    assert [each.status_code for each in answers] == [404, 200, 200, 200]
    assert f"packs/{key}/edit?card=mu" in answers[1].text
    assert "edit?card=" not in answers[3].text
    assert second not in client.http.get("/games").text
    before = client.http.get("/me").text
    table, player = client.table, steady_bot(1)
    while table.is_running:
        table = table.after(player.choose(table.game))
    any_server.tables.save(table)
    assert not client.table.result.is_rated
    assert all(second not in client.http.get(path).text for path in ("/", "/games", "/me"))
    assert client.http.get("/me").text.count("<tr") == before.count("<tr")
    assert client.http.post(f"/packs/{key}/try?card=gone").status_code == 422


def test_play_with_this_pack_deals_its_own_cards_in_a_rematch_too(server):
    client = Client(server)
    key = client.upload(OWN)
    form = client.http.get(f"/new?pack={key}&own=1").text
    assert re.findall(r'type="checkbox" (.*?) checked', form) == [
        'name="expansion" value="world-change"',
        'name="own"',
    ]
    client.start(pack=key, own="on", expansion="world-change").finish()
    again = client.http.post(f"{client.path}/again").headers["location"].split("/")[-1]
    for table in (client.table, server.load(again)):
        deal = table.game.record()["deal"]
        assert (deal["civs"][0], deal["events"][0]) == ("mu", "comet")
