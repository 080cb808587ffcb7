cpdef list shuffle_deal(
    CardArrays arrays, int players, bint world_change, bint innovation, RandomGenerator rng
)
@cython.locals(civs=list, actions=list, wonders=list, events=list, innovations=list)
cpdef State new_game(
    CardArrays arrays, int players, int rules, int options, list coins, list deal
)
