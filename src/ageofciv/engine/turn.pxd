cdef inline int check_rest(State s) noexcept
@cython.locals(refusal=Refusal)
cpdef Refusal check(State s, int move) noexcept
cdef void offer_moves(State s, MoveList moves) noexcept
cdef void go_on_placing(State s) noexcept
cdef void play_decision(State s, int move) noexcept
cpdef list legal_moves(State s)
cdef void rest(State s) noexcept
cdef void finish_own_turn(State s) noexcept
cdef void end_turn(State s) noexcept
cpdef void apply(State s, int move) noexcept
cdef void offer_choice_or_hand_over(State s) noexcept
cdef void hand_over(State s) noexcept
cdef inline void play_dawn(State s, int kind, int civ) noexcept
cdef inline void close_turn(State s) noexcept
