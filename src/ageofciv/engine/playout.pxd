@cython.locals(word=cython.ulonglong)
cdef int play_out(State s, MoveList moves, RandomGenerator rng) noexcept nogil
cpdef long long random_games(
    CardArrays arrays, int players, bint world_change, bint innovation, int games, RandomGenerator rng
) except -1
