cdef int standing(State s, int seat, int count) noexcept
cdef bint meets_condition(State s, int seat, int index) noexcept
cdef int check_limits(State s, int seat, int index) noexcept
cdef inline int check_applies(State s, int seat, int index) noexcept
cdef inline bint is_triggered(State s, int seat, int index, int moment) noexcept
