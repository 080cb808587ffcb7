cdef inline int held_list(State s, int seat, int nth) noexcept
cpdef list held_lists(State s, int seat)
cpdef list copied_lists(State s, int seat)
cdef inline void hold(State s, int seat, int ability_list) noexcept
cdef inline void add_statics(State s, int seat, int ability_list) noexcept
@cython.locals(gap=int, end=int)
cdef void release(State s, int seat, int ability_list) noexcept
cpdef int list_of(State s, int seat, int card) noexcept
cpdef int hand(State s, int seat) noexcept
cpdef bint is_spent(State s, int seat, int index) noexcept
cdef void spend(State s, int seat, int index) noexcept
cdef void renew(State s, int seat) noexcept
cdef int held_place(State s, int seat, int ability_list) noexcept
cdef int token_place(State s, int seat, int ability_list) noexcept
cpdef int tokens_on(State s, int seat, int ability_list) noexcept
