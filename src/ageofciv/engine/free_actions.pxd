cdef Refusal check_free_action(State s, MoveList moves, int index) noexcept nogil
cdef Refusal check_use(State s, int move) noexcept with gil
cdef void offer_free_actions(State s, MoveList moves) noexcept nogil
cdef void use(State s, int move) noexcept nogil
