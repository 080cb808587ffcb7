cdef int check_limits(State s, int seat, int index) noexcept
cdef inline int check_applies(State s, int seat, int index) noexcept
cdef inline bint is_triggered(State s, int seat, int index, int moment) noexcept
cdef inline bint answers(State s, int seat, int index) noexcept
@cython.locals(tokens=int)
cdef inline Refusal check_fee(State s, int seat, int index) noexcept
cdef inline Refusal check_payment(State s, int seat, int index) noexcept
