cdef void offer_answers(State s, MoveList moves) noexcept
cdef void offer_decision(State s, MoveList moves) noexcept
@cython.locals(moves=MoveList, refusal=int)
cdef int check_decision(State s, int move) noexcept
cdef bint has_decision(State s) noexcept
