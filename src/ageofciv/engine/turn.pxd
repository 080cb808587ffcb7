cdef inline int check_rest(State s) noexcept nogil
cpdef Refusal check(State s, int move) noexcept nogil
cdef void offer_moves(State s, MoveList moves) noexcept nogil
cdef void go_on_placing(State s) noexcept nogil
cdef void play_decision(State s, int move) noexcept nogil
cpdef list legal_moves(State s)
cdef void rest(State s) noexcept nogil
cdef void finish_own_turn(State s) noexcept nogil
cdef void end_turn(State s) noexcept nogil
cpdef void apply(State s, int move) noexcept nogil
cdef void offer_choice_or_hand_over(State s) noexcept nogil
cdef void hand_over(State s) noexcept nogil
cdef inline void play_dawn(State s, int kind, int civ) noexcept nogil
cdef inline void close_turn(State s) noexcept nogil
