import pytest
from servers import Client, wait_for


def test_the_form_chooses_seats_start_and_options(server):
    form = {
        "players": "４",
        "seat1": "person",
        "name1": " 花子\u3000<b> ",
        "seat3": "random",
        "start": 1,
    }
    client = Client(server).start(**form, bonus_coins="every_round", expansion=["innovation"])
    seats = [(seat.colour, seat.name, seat.bot) for seat in client.table.seats]
    assert seats == [(1, "花子 <b>", None), (2, "", "normal"), (3, "", "random"), (0, "", None)]
    record = client.table.game.record()
    assert (record["options"], record["expansions"]) == (
        {"bonus_coins": "every_round"},
        ["innovation"],
    )
    page = client.http.get(client.path).text
    assert r"花子 \u003cb>" in page
    assert "花子 <b>" not in page


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"players": 5}, "players"),
        ({"seat1": "genius"}, "genius"),
        ({"start": 3}, "Seat 4"),
        ({"seat1": "person", "name1": "x" * 21}, "up to 20"),
        ({"expansion": "moon"}, "moon"),
    ],
)
def test_a_bad_form_is_explained_and_keeps_what_was_typed(server, form, words):
    client = Client(server)
    response = client.http.post("/new", data={"name0": "Kept", **form})
    assert response.status_code == 422
    assert words in response.text.split('role="alert"')[1].split("</p>")[0]
    assert 'value="Kept"' in response.text
    assert "Your games" not in client.http.get("/").text


def test_bots_alone_finish_and_playing_again_keeps_the_seats(server):
    client = Client(server).start(players=2, seat0="random", seat1="easy")
    wait_for(lambda: client.table.game.is_over)
    again = server.load(client.send("again").headers["location"].rsplit("/", 1)[1])
    assert [seat.bot for seat in again.seats] == ["easy", "random"]
    assert again.game.record()["deal"] != client.table.game.record()["deal"]


def test_my_games_reaches_every_game(server):
    client = Client(server)
    ids = [client.start().id for _ in range(13)]
    pages = [client.http.get(path, follow_redirects=True).text for path in ("/games", "/?skip=12")]
    assert "games?skip=12" in pages[0]
    assert all((each in pages[0]) != (each in pages[1]) for each in ids)
