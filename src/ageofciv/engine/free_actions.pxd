cdef Refusal check_free_action(State s, MoveList moves, int index) noexcept
cdef Refusal check_use(State s, int move) noexcept
cdef void offer_free_actions(State s, MoveList moves) noexcept
cdef void use(State s, int move) noexcept
