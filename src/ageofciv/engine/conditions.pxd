cdef int check_limits(State s, int seat, int index) noexcept nogil
cdef inline int check_applies(State s, int seat, int index) noexcept nogil
cdef inline bint answers(State s, int seat, int index) noexcept nogil
@cython.locals(tokens=int)
cdef inline Refusal check_fee(State s, int seat, int index) noexcept nogil
cdef inline Refusal check_payment(State s, int seat, int index) noexcept nogil
