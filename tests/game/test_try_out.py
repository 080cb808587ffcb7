"""A turn that is tried out goes as the real one does, and shows nothing of the deck."""

import pytest
from packs import played_out, with_other_deck

from ageofciv import Game
from ageofciv.game.allowance import UNLIMITED
from ageofciv.game.history import turns_of
from ageofciv.game.sections import sections_of
from ageofciv.game.try_out import TryOut


@pytest.mark.parametrize("seed", range(6))
def test_a_turn_tried_at_its_dawn_ends_as_it_really_does(seed):
    game = played_out(Game(2 + seed % 3, seed, expansions=["world-change", "innovation"]), seed)
    for turn in turns_of(game):
        before, after = game.rewound(turn.start), game.rewound(turn.start + len(turn.moves))
        is_forced = before.legal_moves() == ["pass"]
        moves = after.moves[turn.start + is_forced :]
        tried, other = (TryOut(g, [turn.seat], moves) for g in (before, with_other_deck(before)))
        shown = sections_of(game.pack, tried.state)
        assert shown == sections_of(game.pack, other.state)
        seen = {offer["id"] for offer in before.view()["market"]}
        assert {offer["id"] for offer in shown["market"]} <= {*seen, None}
        if tried.dropped:  # Only a move on a card that the turn itself revealed cannot be tried.
            assert tried.dropped.split()[-1] not in seen
            continue
        ending, real = tried.ending(UNLIMITED), after.view()["players"][turn.seat]
        assert ending["projected"] == real["projected"]
        if after.round == before.round and not after.is_over:
            assert ending == {key: real.get(key, shown["forecast"]) for key in ending}
            assert shown["forecast"] == sections_of(game.pack, after.state)["forecast"]


def test_an_unfinished_turn_has_no_ending():
    game = Game(2, 1)
    tried = TryOut(game, [0], [game.legal_moves()[0], "place nowhere", "end"])
    assert (len(tried.moves), tried.dropped, tried.ending(UNLIMITED)) == (1, "place nowhere", None)
