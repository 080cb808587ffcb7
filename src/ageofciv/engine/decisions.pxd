cpdef list pending_decisions(State s, int seat)
cdef bint is_open_offer(State s, int seat, int index) noexcept
cdef void offer_decision(State s, MoveList moves) noexcept
cdef int check_decision(State s, int move) noexcept
cdef void drop_decision(State s, int seat) noexcept
cdef bint has_decision(State s) noexcept
cdef void decide(State s, int move) noexcept
cdef void take_option(State s, int seat, int index, int option) noexcept
cdef void take_slot(State s, int index, int operation, int slot) noexcept
cdef void take_card(State s, int index, int row, int card) noexcept
@cython.locals(best=int, most=int, points=int, is_open=bint, is_forced=bint)
cdef void decide_at_the_end(State s, int seat) noexcept
