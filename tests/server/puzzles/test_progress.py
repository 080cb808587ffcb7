"""Which puzzle comes next, and how a player's level moves."""

from dataclasses import replace

from ageofciv.analysis.puzzles.difficulty import BOUNDS
from ageofciv.server.durations import DAY
from ageofciv.server.puzzles.model import MOST_FROM_BOTS, Cards, Entry, Progress

ANY, OTHER = Cards("", "usual"), Cards("mine", "other")


def entry(name, level=1, pack="usual", **more):
    return Entry(str(name), pack, (0, *BOUNDS)[level - 1], 0, **more)


def tried(results, level=1):
    """One puzzle for each + or -, a second apart."""
    return [
        entry(n, level).opened(ANY, n).answered(n, is_right=sign == "+")
        for n, sign in enumerate(results, 1)
    ]


def next_of(entries, now=100, cards=ANY):
    found = Progress(entries).next(cards, now, with_bots=True)
    return found and found.id


def test_three_solutions_raise_the_level_and_a_miss_takes_two_back():
    runs = ["", "++", "+++", "++++-", "+++++-", "---+++", "+" * 30, "+" * 30 + "--"]
    assert [Progress(tried(run)).level for run in runs] == [1, 1, 2, 1, 2, 2, 5, 4]
    assert Progress(tried("++++-", level=5)).level == 2


def test_solving_a_missed_puzzle_later_does_not_count_as_a_first_try():
    *solved, missed = tried("++-")
    assert Progress([*solved, missed.answered(9, is_right=True)]).to_next_level == 3


def test_the_costliest_own_turn_comes_first_and_then_the_nearest_level():
    bots = [*tried("+++"), entry("easy", 1), entry("fit", 2), entry("hard", 4)]
    own = [entry("cheap", 2, source="a", cost=0.1), entry("dear", 5, "other", source="b", cost=0.5)]
    assert [next_of(bots + own), next_of(bots + own[:1]), next_of(bots)] == ["dear", "cheap", "fit"]
    assert [next_of(bots + own, cards=OTHER), next_of(bots, cards=OTHER)] == ["dear", None]


def test_a_miss_comes_back_after_three_others_or_on_a_later_day():
    new = entry("new")
    assert [next_of([*tried(run), new]) for run in ("-", "-++", "-+++")] == ["new", "new", "1"]
    assert next_of([*tried("-"), new], now=DAY) == "1"
    first, *others = tried("-+++")
    assert next_of([replace(first, misses=2), *others, new]) == "new"


def test_missed_puzzles_alternate_with_new_ones():
    first, second = tried("--")
    again = first.opened(ANY, DAY).answered(DAY, is_right=True)
    assert next_of([again, second, entry("new")], now=DAY) == "new"


def test_the_next_level_is_prepared_while_the_last_puzzle_before_it_is_open():
    entries = [*tried("++"), entry("open").opened(ANY, 5), entry("easy", 1)]
    assert not Progress(entries).is_stocked(ANY)
    assert Progress([*entries, entry("fit", 2)]).is_stocked(ANY)


def test_only_the_newest_of_the_bots_puzzles_wait():
    entries = [replace(entry(n), found_at=n) for n in range(MOST_FROM_BOTS + 2)]
    assert [each.id for each in Progress(entries).surplus()] == ["0", "1"]
