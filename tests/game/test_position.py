from ageofciv import Game


def test_a_game_tells_its_own_facts_and_rewinds():
    game = Game(3, seed=1)
    for _ in range(30):
        game.play(game.legal_moves()[0])
    view = game.view()
    assert (game.players, game.round, game.seat) == (3, view["round"], view["seat"])
    assert game.points == [player["points"] for player in view["players"]]
    assert game.moves == game.record()["moves"]
    assert game.move_count == 30
    earlier = game.rewound(-2)
    assert earlier.moves == game.rewound(28).moves == game.moves[:28]
    for move in game.moves[28:]:
        earlier.play(move)
    assert earlier.view() == view
