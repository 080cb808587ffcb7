cdef int play_out(State s, MoveList moves, Chance chance) noexcept
cpdef long long random_games(
    CardTables tables, int players, bint world_change, bint innovation, int games, Chance chance
) except -1
