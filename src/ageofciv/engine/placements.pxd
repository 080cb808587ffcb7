cdef Refusal check_placement(State s, int move) noexcept nogil
@cython.locals(is_as_printed=bint, has_workers=bint)
cdef void offer_placements(State s, MoveList moves) noexcept nogil
cdef inline bint changes_slots(State s) noexcept nogil
cdef inline void offer_placements_on(State s, MoveList moves, int slot) noexcept nogil
