cdef MoveList _spare_moves
cdef Lock _spare_lock

cdef void offer_answers(State s, MoveList moves) noexcept nogil
cdef void offer_decision(State s, MoveList moves) noexcept nogil
@cython.locals(moves=MoveList, refusal=int)
cdef int check_decision(State s, int move) noexcept with gil
cdef inline bint has_decision(State s) noexcept nogil
@cython.locals(moves=MoveList)
cdef void drop_lapsed_with_gil(State s) noexcept with gil
cdef void drop_lapsed_decisions(State s, MoveList moves) noexcept nogil
