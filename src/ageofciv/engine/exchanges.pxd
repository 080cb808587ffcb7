cdef int named_by(State s, int move) noexcept
cdef Refusal check_exchange(State s, int index) noexcept
@cython.locals(has_passed_last=bint)
cdef int next_exchange(State s, int last) noexcept
cdef void offer_exchanges(State s, MoveList moves) noexcept
cdef void make_exchange(State s, int index) noexcept
