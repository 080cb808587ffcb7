cdef int named_by(State s, int move) noexcept nogil
cdef Refusal check_exchange(State s, int index) noexcept nogil
@cython.locals(has_passed_last=bint, holders=Bits)
cdef inline int next_exchange(State s, int last) noexcept nogil
cdef void offer_exchanges(State s, MoveList moves) noexcept nogil
cdef void make_exchange(State s, int index) noexcept nogil
