cdef inline int held_list(State s, int seat, int nth) noexcept
cpdef list held_lists(State s, int seat)
cdef inline void hold(State s, int seat, int ability_list) noexcept
cdef inline void add_statics(State s, int seat, int ability_list) noexcept
@cython.locals(gap=int)
cdef void release(State s, int seat, int ability_list) noexcept
cpdef int list_of(State s, int seat, int card) noexcept
cpdef int shields(State s, int seat) noexcept
cpdef int hand(State s, int seat) noexcept
cdef int count_of(State s, int seat, int per) noexcept
cdef inline bint is_immune(State s, int seat, int peril) noexcept
cpdef bint is_spent(State s, int seat, int index) noexcept
cdef void spend(State s, int seat, int index) noexcept
cdef void renew_exchanges(State s, int seat) noexcept
cdef inline bint is_weaker(State s, int other, int seat) noexcept
cdef int weaker_rivals(State s, int seat) noexcept
cdef int held_place(State s, int seat, int ability_list) noexcept
