cdef Refusal check_placement(State s, int move) noexcept nogil
@cython.locals(is_legal=bint)
cdef void offer_placements(State s, MoveList moves) noexcept nogil
