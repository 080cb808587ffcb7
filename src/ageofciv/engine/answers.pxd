cdef void offer_answers(State s, MoveList moves) noexcept nogil
cdef void offer_decision(State s, MoveList moves) noexcept nogil
@cython.locals(moves=MoveList, refusal=int)
cdef int check_decision(State s, int move) noexcept with gil
cdef inline bint has_decision(State s) noexcept nogil
cdef void drop_lapsed_decisions(State s) noexcept with gil
